import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { Command } from "commander";
import { parse as parseYaml } from "yaml";
import { z } from "zod";
import { TOOLS } from "@/lib/agents/mcp/tools";
import { main } from "@/lib/cli/main";
import { openApiDocument } from "@/lib/server/openapi";
import { ALL_OPERATIONS } from "@/lib/server/operations";

const APP = path.resolve(import.meta.dirname, "../../app");

function exportedMethods(source: string): string[] {
  const exports = source.match(/^export (?:\{[^}]*\}|(?:const|(?:async )?function) \w+)/gm) ?? [];
  return (exports.join(" ").match(/\b(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)\b/g) ?? []).sort();
}

/** The methods at each address, pages included. */
function routes(): Record<string, string[]> {
  const files = readdirSync(APP, { recursive: true, encoding: "utf8" }).sort();
  return Object.fromEntries(
    files.flatMap((file) => {
      const folders = file.split(path.sep);
      const kind = /^(route|page)\.tsx?$/.exec(folders.pop())?.[1];
      if (!kind || folders.some((folder) => folder.startsWith("_"))) return [];
      const address = `/${folders.filter((folder) => !folder.startsWith("(")).join("/")}`;
      return [[address, kind === "page" ? ["GET"] : exportedMethods(readFileSync(path.join(APP, file), "utf8"))]];
    }),
  );
}

function tools() {
  return Object.fromEntries(
    Object.entries(TOOLS).map(([name, { input, output }]) => [
      name,
      { input: z.toJSONSchema(input, { io: "input" }), output: z.toJSONSchema(output, { io: "output" }) },
    ]),
  );
}

/** A command and those below it, by the words that call them. */
export function describeCommand(command: Command, words = command.name()) {
  const own = {
    arguments: command.registeredArguments.map((argument) => ({
      name: argument.name(),
      required: argument.required || undefined,
      variadic: argument.variadic || undefined,
      choices: argument.argChoices,
      default: argument.defaultValue,
    })),
    flags: command.options.map((option) => ({
      names: [option.long, option.short].filter(Boolean),
      value: option.required ? "required" : option.optional ? "optional" : undefined,
      required: option.mandatory || undefined,
      variadic: option.variadic || undefined,
      choices: option.argChoices,
      default: option.defaultValue,
      env: option.envVar,
      conflicts: option.conflictsWith.length
        ? command.options
            .filter((other) => option.conflictsWith.includes(other.attributeName()))
            .map(({ long }) => long)
        : undefined,
    })),
  };
  const below = command.commands.map((sub) => describeCommand(sub, `${words} ${sub.name()}`));
  return Object.assign({ [words]: own }, ...below);
}

/** The program as `main` builds it for these arguments, caught before it runs. */
async function programFor(args: string[]): Promise<Command> {
  const [{ parseAsync }, listeners] = [Command.prototype, process.stdout.listeners("error")];
  let program: Command | undefined;
  Command.prototype.parseAsync = async function () {
    program = this;
    return this;
  };
  try {
    await main(args);
  } finally {
    Command.prototype.parseAsync = parseAsync;
    for (const added of process.stdout.listeners("error"))
      if (!listeners.includes(added)) process.stdout.off("error", added);
  }
  if (!program) throw new Error(`skillgauge ${args.join(" ")} did not load.`);
  return program;
}

/** `main` defines only the subcommand that is called, so each is called in turn. */
async function commands() {
  const bare = await programFor([]);
  const all = describeCommand(bare);
  for (const name of bare.commands.map((command) => command.name())) {
    const defined = (await programFor([name])).commands.find((command) => command.name() === name);
    Object.assign(all, describeCommand(defined, `${bare.name()} ${name}`));
  }
  return all;
}

/** The inputs and outputs that a workflow can name. */
function action() {
  const { inputs, outputs } = parseYaml(readFileSync(path.resolve(APP, "../action.yml"), "utf8"));
  return {
    inputs: Object.fromEntries(Object.entries(inputs).map(([name, { description, ...rest }]) => [name, rest])),
    outputs: Object.fromEntries(Object.keys(outputs).map((name) => [name, {}])),
  };
}

/** All that a program can be written against, as plain JSON. */
export async function currentInterface() {
  const parts = {
    openapi: openApiDocument(ALL_OPERATIONS),
    routes: routes(),
    tools: tools(),
    commands: await commands(),
    action: action(),
  };
  return JSON.parse(JSON.stringify(parts));
}
