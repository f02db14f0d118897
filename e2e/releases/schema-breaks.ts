import { isDeepStrictEqual } from "node:util";

// biome-ignore lint/suspicious/noExplicitAny: JSON Schema is read freely
export type Json = any;

const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"];
const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"];
/** Whether one of these is looser than another cannot be told, so any new value counts as tighter. */
const RULES = ["pattern", "format", "multipleOf", "uniqueItems", "not", "allOf", "$ref"];

/** A schema's alternatives, each of one type. Listed values of one type make one alternative. */
function alternatives(schema: Json = true): Json[] {
  if (typeof schema === "boolean") return schema ? [{}] : [];
  const { anyOf, oneOf, const: only, ...rest } = schema;
  if (only !== undefined) rest.enum = [only];
  const all =
    (anyOf ?? oneOf)?.flatMap((one: Json) => alternatives({ ...rest, ...one })) ??
    [rest.type].flat().map((type) => ({ ...rest, type }));
  const merged: Json[] = [];
  for (const one of all) {
    const twin = one.enum && merged.find((other) => other.enum && other.type === one.type);
    if (twin) twin.enum = [...twin.enum, ...one.enum];
    else merged.push(one);
  }
  return merged;
}

const includesType = (wide: Json, narrow: Json): boolean =>
  !wide.type || wide.type === narrow.type || (wide.type === "number" && narrow.type === "integer");

/** The faults of the alternative that fits best. */
const fewest = (tries: string[][], noneFits: string): string[] =>
  tries.toSorted((a, b) => a.length - b.length)[0] ?? [noneFits];

const valuesGone = (old: Json, now: Json, at: string): string[] =>
  (old.enum ?? [])
    .filter((value: unknown) => now.enum && !now.enum.includes(value))
    .map((value: unknown) => `${at}: the value ${JSON.stringify(value)} is gone`);

/** What a list of values implies, so that a list may give way to bounds that hold all of it. */
function impliedBounds(values: Json[] = []): Json {
  if (values.length === 0) return {};
  const sizes = values.map((value) => (typeof value === "string" ? value.length : value));
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  return { minimum: least, minLength: least, maximum: most, maxLength: most };
}

function* narrowings(old: Json, now: Json, at: string): Generator<string> {
  if (now.enum && !old.enum) yield `${at}: now takes only listed values`;
  yield* valuesGone(old, now, at);
  const bounds = { minLength: 0, minItems: 0, minProperties: 0, ...old, ...impliedBounds(old.enum) };
  bounds.minimum ??= old.exclusiveMinimum;
  bounds.maximum ??= old.exclusiveMaximum;
  const tighter = [
    ...LOWER_BOUNDS.filter((name) => now[name] > (bounds[name] ?? -Infinity)),
    ...UPPER_BOUNDS.filter((name) => now[name] < (bounds[name] ?? Infinity)),
    ...RULES.filter((name) => name in now && !isDeepStrictEqual(old[name], now[name])),
  ];
  for (const name of tighter) yield `${at}: ${name} is now ${JSON.stringify(now[name])}`;
  if ("default" in old && !isDeepStrictEqual(old.default, now.default)) yield `${at}: the default has changed`;
  for (const name of now.required ?? []) if (!old.required?.includes(name)) yield `${at}.${name}: is now required`;
  if (!now.type) return;
  for (const [name, field] of Object.entries(old.properties ?? {})) {
    if (now.properties?.[name]) yield* requestBreaks(field, now.properties[name], `${at}.${name}`);
    else yield `${at}.${name}: is gone`;
  }
  for (const [part, before, after] of innerSchemas(old, now))
    if (after !== undefined) yield* requestBreaks(before, after, `${at}${part}`);
}

function innerSchemas(old: Json, now: Json): [string, Json, Json][] {
  return [
    ["[]", old.items, now.items],
    [".*", old.additionalProperties, now.additionalProperties],
    [" (keys)", old.propertyNames, now.propertyNames],
    ...(old.prefixItems ?? []).map((item: Json, at: number) => [`[${at}]`, item, now.prefixItems?.[at] ?? now.items]),
  ];
}

/** Where `now` refuses or ignores something that `old` took. */
export function requestBreaks(old: Json, now: Json, at: string): string[] {
  return alternatives(old).flatMap((before) =>
    fewest(
      alternatives(now)
        .filter((after) => includesType(after, before))
        .map((after) => [...narrowings(before, after, at)]),
      `${at}: no longer takes ${before.type ?? "any value"}`,
    ),
  );
}

function* losses(old: Json, now: Json, at: string): Generator<string> {
  yield* valuesGone(old, now, at);
  if (old.format && old.format !== now.format) yield `${at}: is no longer a ${old.format}`;
  if (old.$ref !== now.$ref && old.$ref) yield `${at}: is no longer a ${old.$ref}`;
  for (const [name, field] of Object.entries(old.properties ?? {})) {
    if (!now.properties?.[name]) yield `${at}.${name}: is gone`;
    else {
      if (old.required?.includes(name) && !now.required?.includes(name))
        yield `${at}.${name}: is no longer always there`;
      yield* replyBreaks(field, now.properties[name], `${at}.${name}`);
    }
  }
  for (const [part, before, after] of innerSchemas(old, now))
    if (before) yield* replyBreaks(before, after, `${at}${part}`);
}

/** Where a reader of `old` would miss something in `now`, or meet another type. It may meet new fields and values. */
export function replyBreaks(old: Json, now: Json, at: string): string[] {
  const [befores, afters] = [alternatives(old), alternatives(now)];
  const compare = (before: Json, after: Json) => (includesType(before, after) ? [[...losses(before, after, at)]] : []);
  const unexpected = afters.flatMap((after) =>
    fewest(
      befores.flatMap((before) => compare(before, after)),
      `${at}: may now be ${after.type ?? "any value"}`,
    ),
  );
  if (unexpected.length > 0) return unexpected;
  // One of several shapes may not vanish with its fields, though a null may.
  return befores
    .filter(({ type }) => type === "object" || type === "array")
    .flatMap((before) =>
      fewest(
        afters.flatMap((after) => compare(before, after)),
        `${at}: is never ${before.type} now`,
      ),
    );
}
