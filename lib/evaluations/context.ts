import pLimit from "p-limit";
import { digestOf } from "@/lib/common/digest";
import { storable } from "@/lib/common/text";
import type { Price } from "@/lib/trials/prices";
import type { Outages } from "./halt";
import type { Meter, Spent } from "./meter";
import type { Sandbox } from "./sandbox/sandbox";
import type { Env, Settings } from "./settings";
import { type Output, STEP_OUTPUTS, type Stage, type Step, type StepPlace } from "./step-schemas";
import type { Subject } from "./subject";

/** Where finished steps are kept: a folder or the database. */
export interface StepStore {
  get(place: StepPlace): Promise<Step | undefined>;
  put(step: Step): Promise<void>;
  drop(places: StepPlace[]): Promise<void>;
  saveSpent(spent: Spent): Promise<void>;
}

/** What every stage is given. */
export interface Context {
  subject: Subject;
  settings: Settings;
  prices: Price[];
  env: Env;
  sandbox: Sandbox;
  meter: Meter;
  outages: Outages;
  store: StepStore;
  signal: AbortSignal;
  onStep?(step: Step): void;
}

export async function record<S extends Stage>(
  context: Context,
  stage: S,
  output: Output<S>,
  { name = "", inputs = "" } = {},
): Promise<Output<S>> {
  const clean = JSON.parse(JSON.stringify(output, (_, value) => (typeof value === "string" ? storable(value) : value)));
  const step = { skill: context.subject.id, stage, name, inputs, output: STEP_OUTPUTS[stage].parse(clean) };
  await context.store.put(step);
  context.onStep?.(step);
  return step.output as Output<S>;
}

/** Does the work unless it is stored already. A step that ended in an error is not finished, and is tried again. */
export async function once<S extends Stage>(
  context: Context,
  { stage, name = "", dependsOn }: { stage: S; name?: string; dependsOn: unknown },
  work: (broken?: Output<S>) => Promise<Output<S>>,
): Promise<Output<S>> {
  const inputs = digestOf([context.subject.digest, dependsOn]);
  const stored = await context.store.get({ skill: context.subject.id, stage, name });
  const output = stored?.inputs === inputs ? STEP_OUTPUTS[stage].safeParse(stored.output).data : undefined;
  if (stored && output && !("error" in output && output.error)) {
    context.onStep?.({ ...stored, output });
    return output as Output<S>;
  }
  context.signal.throwIfAborted();
  return record(context, stage, await work(output as Output<S> | undefined), { name, inputs });
}

/** Lets all that has started finish, since it is paid for, before passing on the first fault. */
export async function inParallel<Item, Result>(
  context: Context,
  items: Item[],
  work: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const limit = pLimit(context.settings.concurrency);
  const results = items.map((item, index) => limit(() => work(item, index)));
  await Promise.allSettled(results);
  return Promise.all(results);
}
