import { Argument, Command, Option } from "commander";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { openApiDocument } from "@/lib/server/openapi";
import { describeCommand } from "./interface";
import { BREAKS } from "./interface-breaks";
import { keptJson } from "./releases";
import { replyBreaks, requestBreaks } from "./schema-breaks";

const [text, whole] = [z.string(), z.int()];
const [a, ab] = [z.object({ a: text }), z.object({ a: text, b: whole })];
const maybeB = z.object({ a: text, b: whole.optional() });
const plain = (value: unknown) => JSON.parse(JSON.stringify(value));

test.each([
  ["a field removed", maybeB, a, ["x.b: is gone"]],
  ["a field made required", maybeB, ab, ["x.b: is now required"]],
  ["a required field added", a, ab, ["x.b: is now required"]],
  ["a field removed deep down", z.array(maybeB.nullable()), z.array(a.nullable()), ["x[].b: is gone"]],
  ["unknown fields refused", a, a.strict(), ["x.*: no longer takes any value"]],
  ["fewer values", z.enum(["p", "q"]), z.literal("p"), ['x: the value "q" is gone']],
  ["values listed", text, z.enum(["p"]), ["x: now takes only listed values"]],
  ["null refused", text.nullable(), text, ["x: no longer takes null"]],
  ["fractions refused", z.number(), whole, ["x: no longer takes number"]],
  ["a type imposed", z.unknown(), text, ["x: no longer takes any value"]],
  ["a record's values", z.record(text, text), z.record(text, whole), ["x.*: no longer takes string"]],
  ["a higher minimum", whole.min(0), whole.min(1), ["x: minimum is now 1"]],
  ["an end left out", z.number().min(0), z.number().gt(0), ["x: exclusiveMinimum is now 0"]],
  ["a lower maximum", whole.max(9), whole.max(8), ["x: maximum is now 8"]],
  ["a length limit", text, text.max(5), ["x: maxLength is now 5"]],
  ["a shorter list", z.array(text).max(3), z.array(text).max(2), ["x: maxItems is now 2"]],
  ["a pattern", text, text.regex(/^p/), ['x: pattern is now "^p"']],
  ["another default", whole.default(1), whole.default(2), ["x: the default has changed"]],
  ["an optional field added", a, maybeB, []],
  ["a field made optional", ab, maybeB, []],
  ["more values", z.literal("p"), z.union([z.literal("q"), z.literal("p")]), []],
  ["a list opened", z.enum(["p", "qq"]), text.min(1).max(2), []],
  ["more types", whole, z.union([text, z.number()]).nullable(), []],
  ["looser bounds", z.number().gt(0).max(8), z.number().min(0), []],
])("a request: %s", (_, old, now, found) => {
  const [before, after] = [old, now].map((schema) => z.toJSONSchema(schema, { io: "input" }));
  expect(requestBreaks(before, after, "x")).toEqual(found);
});

test.each([
  ["a field removed", ab, a, ["x.b: is gone"]],
  ["an optional field removed", maybeB, a, ["x.b: is gone"]],
  ["a field made optional", ab, maybeB, ["x.b: is no longer always there"]],
  ["a field removed deep down", z.array(ab.nullable()), z.array(a.nullable()), ["x[].b: is gone"]],
  ["one shape of two removed", z.union([a, ab]), a, ["x.b: is gone"]],
  ["another type", ab, ab.extend({ b: text }), ["x.b: may now be string"]],
  ["a null", text, text.nullable(), ["x: may now be null"]],
  ["fractions", whole, z.number(), ["x: may now be number"]],
  ["no type", text, z.unknown(), ["x: may now be any value"]],
  ["a tuple's member", z.tuple([text, whole]), z.tuple([text, text]), ["x[1]: may now be string"]],
  ["a value renamed", z.enum(["p", "q"]), z.enum(["p", "r"]), ['x: the value "q" is gone']],
  ["a date that is any text", z.iso.date(), text, ["x: is no longer a date"]],
  ["a field added", a, ab, []],
  ["a field always there", maybeB, ab, []],
  ["never null", a.nullable(), a, []],
  ["a value added", z.enum(["p", "q"]), z.enum(["p", "q", "r"]), []],
])("a reply: %s", (_, old, now, found) => {
  expect(replyBreaks(z.toJSONSchema(old), z.toJSONSchema(now), "x")).toEqual(found);
});

describe("an operation", () => {
  const old = { method: "POST", path: "/p/{id}", access: "report", query: maybeB, body: maybeB, reply: ab };
  const released = { ...old, alsoAccepts: ["text/csv"] };
  test.each([
    [{ path: "/q/{id}" }, ["/p/{id}: is gone"]],
    [{ method: "PUT" }, ["/p/{id} post: is gone"]],
    [{ access: "curate" }, ["/p/{id} post: now needs curate access"]],
    [{ query: a }, ["/p/{id} post query.b: is gone"]],
    [{ query: ab }, ["/p/{id} post query.b: is now required"]],
    [{ body: a }, ["/p/{id} post body application/json.b: is gone"]],
    [{ alsoAccepts: [] }, ["/p/{id} post body text/csv: is gone"]],
    [{ reply: a }, ["/p/{id} post reply 200 application/json.b: is gone"]],
    [{ status: 201 }, ["/p/{id} post reply 200: is gone"]],
    [{ path: "/p/{renamed}", access: "read", records: true, reply: ab.extend({ c: text }) }, []],
  ])("change %#", (change, found) => {
    const now = [
      { ...released, ...change },
      { ...old, path: "/added" },
    ];
    expect(BREAKS.openapi(plain(openApiDocument([released])), plain(openApiDocument(now)))).toEqual(found);
  });
});

test("a page, a method or a tool that goes is found in the release's own files", () => {
  const routes = keptJson("0.1.0", "routes");
  const { "/compare": _, ...others } = routes;
  expect(BREAKS.routes(routes, { ...others, "/api/mcp": ["GET"], "/added": ["GET"] })).toEqual([
    "/compare: is gone",
    "/api/mcp POST: is gone",
  ]);
  const [tools, now] = [keptJson("0.1.0", "tools"), keptJson("0.1.0", "tools")];
  now.renamed = now.rate_skill;
  delete now.rate_skill;
  delete now.use_skill.input.properties.file;
  now.find_skills.output.required = ["outcome", "skills"];
  expect(BREAKS.tools(tools, now)).toEqual([
    "find_skills output.next: is no longer always there",
    "use_skill input.file: is gone",
    "rate_skill: is gone",
  ]);
});

const flag = (usage: string) => new Option(usage);
const command = (...parts: (Argument | Option | Command)[]) =>
  parts.reduce<Command>((made, part) => {
    if (part instanceof Command) return made.addCommand(part);
    return part instanceof Option ? made.addOption(part) : made.addArgument(part);
  }, new Command("c"));

test.each([
  ["a subcommand removed", [new Command("sub")], [], ["c sub: is gone"]],
  ["a flag removed", [flag("--json")], [], ["c --json: is gone"]],
  ["a short name removed", [flag("-j, --json")], [flag("--json")], ["c -j: is gone"]],
  ["a value wanted", [flag("--json")], [flag("--json <n>")], ["c --json: takes its value differently"]],
  ["a required flag added", [], [flag("--n <n>").makeOptionMandatory()], ["c --n: is now required"]],
  ["one value for many", [flag("--n <n...>")], [flag("--n <n>")], ["c --n: no longer takes several values"]],
  ["another default", [flag("--n <n>").default(1)], [flag("--n <n>").default(2)], ["c --n: the default has changed"]],
  ["choices imposed", [flag("--n <n>")], [flag("--n <n>").choices(["p"])], ["c --n: now takes only listed values"]],
  [
    "a conflict",
    [flag("--p"), flag("--q")],
    [flag("--p").conflicts("q"), flag("--q")],
    ["c --p: no longer goes with --q"],
  ],
  ["an argument removed", [new Argument("[f]")], [], ["c <f>: is gone"]],
  ["an argument required", [new Argument("[f]")], [new Argument("<f>")], ["c <f>: is now required"]],
  [
    "fewer choices",
    [new Argument("<f>").choices(["p", "q"])],
    [new Argument("<f>").choices(["p"])],
    ['c <f>: the value "q" is gone'],
  ],
  [
    "only additions",
    [new Argument("<f>").choices(["p"]), flag("--n <n>")],
    [
      new Argument("[renamed]").choices(["p", "q"]),
      new Argument("[more...]"),
      flag("-n, --n [n]").conflicts("json"),
      flag("--json"),
      new Command("sub"),
    ],
    [],
  ],
])("a command: %s", (_, old, now, found) => {
  const [before, after] = [old, now].map((parts) => plain(describeCommand(command(...parts))));
  expect(BREAKS.commands(before, after)).toEqual(found);
});

test("an input or output of the action that goes or narrows is found", () => {
  const [action, now] = [keptJson("0.2.0", "action"), keptJson("0.2.0", "action")];
  delete now.inputs.base;
  now.inputs.comment.default = "false";
  Object.assign(now.inputs, { optional: { default: "" }, needed: { required: true } });
  now.outputs = {};
  expect(BREAKS.action(action, now)).toEqual([
    "input base: is gone",
    "input comment: the default has changed",
    "input needed: is now required",
    "output report: is gone",
  ]);
});
