export type ActionResult<Value> =
  { ok: true; value: Value } | { ok: false; error: string; field?: string; status: number };
export type ServerAction<Input, Value> = (input: Input) => Promise<ActionResult<Value>>;
