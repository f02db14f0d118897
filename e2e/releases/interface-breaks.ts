import { isDeepStrictEqual } from "node:util";
import { type Json, replyBreaks, requestBreaks } from "./schema-breaks";

type Compare = (old: Json, now: Json, at: string) => Iterable<string>;

/** For each level of access, those that admit everyone whom it admits. */
const LOOSER_ACCESS = {
  read: ["open"],
  report: ["open", "read"],
  member: ["open", "read", "report"],
  author: ["open", "read", "report"],
  curate: ["open", "read", "report", "member", "author"],
  administer: ["open", "read", "report", "member", "author", "curate"],
};

/** A caller never sees what a part of an address is called. */
const unnamed = (address: string): string => address.replace(/\{\w+\}|\[\w+\]/g, "{}");

function* eachKept(old: Json, now: Json, prefix: string, compare: Compare, key = (name: string) => name) {
  const present = new Map(Object.entries(now ?? {}).map(([name, value]) => [key(name), value]));
  for (const [name, before] of Object.entries(old ?? {})) {
    const at = `${prefix} ${name}`.trim();
    if (present.has(key(name))) yield* compare(before, present.get(key(name)), at);
    else yield `${at}: is gone`;
  }
}

function queryOf({ parameters = [] }: Json): Json {
  const named = parameters.filter((parameter: Json) => parameter.in !== "path");
  return {
    type: "object",
    properties: Object.fromEntries(named.map(({ name, schema }: Json) => [name, schema])),
    required: named.filter(({ required }: Json) => required).map(({ name }: Json) => name),
  };
}

function* operationBreaks(old: Json, now: Json, at: string) {
  const [before, after] = [old["x-access"], now["x-access"]];
  if (before !== after && !LOOSER_ACCESS[before]?.includes(after)) yield `${at}: now needs ${after} access`;
  yield* requestBreaks(queryOf(old), queryOf(now), `${at} query`);
  if (now.requestBody?.required && !old.requestBody?.required) yield `${at}: now needs a body`;
  yield* eachKept(old.requestBody?.content, now.requestBody?.content, `${at} body`, (a, b, where) =>
    // Only JSON has fields to describe.
    where.endsWith("/json") ? requestBreaks(a.schema, b.schema, where) : [],
  );
  yield* eachKept(old.responses, now.responses, `${at} reply`, (oldReply, newReply, status) =>
    eachKept(oldReply.content, newReply.content, status, (a, b, where) => replyBreaks(a.schema, b.schema, where)),
  );
}

function* openApiBreaks(old: Json, now: Json) {
  for (const { url } of old.servers)
    if (!now.servers.some((server: Json) => server.url === url)) yield `${url}: is gone`;
  yield* eachKept(old.paths, now.paths, "", (a, b, at) => eachKept(a, b, at, operationBreaks), unnamed);
  yield* eachKept(old.components.schemas, now.components.schemas, "schema", replyBreaks);
}

const methodBreaks: Compare = (old: string[], now: string[], at) =>
  old.filter((method) => !now.includes(method)).map((method) => `${at} ${method}: is gone`);

const toolBreaks: Compare = (old, now, at) => [
  ...requestBreaks(old.input, now.input, `${at} input`),
  ...replyBreaks(old.output, now.output, `${at} output`),
];

/** Of an argument or a flag. */
function* wordBreaks(old: Json, now: Json, at: string) {
  if (now.required && !old?.required) yield `${at}: is now required`;
  if (!old) return;
  if (old.variadic && !now.variadic) yield `${at}: no longer takes several values`;
  if (old.value !== now.value && !(old.value && now.value === "optional")) yield `${at}: takes its value differently`;
  if (old.env && old.env !== now.env) yield `${at}: no longer reads ${old.env}`;
  if ("default" in old && !isDeepStrictEqual(old.default, now.default)) yield `${at}: the default has changed`;
  yield* requestBreaks({ enum: old.choices }, { enum: now.choices }, at);
}

function* commandBreaks(old: Json, now: Json, at: string) {
  for (const { name } of old.arguments.slice(now.arguments.length)) yield `${at} <${name}>: is gone`;
  for (const [index, argument] of now.arguments.entries())
    yield* wordBreaks(old.arguments[index], argument, `${at} <${argument.name}>`);
  const flagIn = ({ flags }: Json, name: string) => flags.find(({ names }: Json) => names.includes(name));
  for (const name of old.flags.flatMap(({ names }: Json) => names))
    if (!flagIn(now, name)) yield `${at} ${name}: is gone`;
  for (const flag of now.flags) {
    const [before] = flag.names.flatMap((name: string) => flagIn(old, name) ?? []);
    yield* wordBreaks(before, flag, `${at} ${flag.names[0]}`);
    for (const other of before ? (flag.conflicts ?? []) : []) {
      const rival = flagIn(old, other);
      if (rival && !before.conflicts?.includes(other) && !rival.conflicts?.includes(before.names[0]))
        yield `${at} ${flag.names[0]}: no longer goes with ${other}`;
    }
  }
}

function* actionBreaks(old: Json, now: Json) {
  yield* eachKept(old.inputs, now.inputs, "input", wordBreaks);
  for (const name of Object.keys(now.inputs))
    if (!old.inputs[name]) yield* wordBreaks(undefined, now.inputs[name], `input ${name}`);
  yield* eachKept(old.outputs, now.outputs, "output", () => []);
}

/** For each part of the interface: what a program written against `old` would trip over in `now`. */
export const BREAKS: Record<string, (old: Json, now: Json) => string[]> = {
  openapi: (old, now) => [...openApiBreaks(old, now)],
  routes: (old, now) => [...eachKept(old, now, "", methodBreaks, unnamed)],
  tools: (old, now) => [...eachKept(old, now, "", toolBreaks)],
  commands: (old, now) => [...eachKept(old, now, "", commandBreaks)],
  action: (old, now) => [...actionBreaks(old, now)],
};
