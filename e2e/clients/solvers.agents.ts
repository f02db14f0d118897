import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, symlinkSync } from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { BARE_PATH, scratch, scripted } from "@/lib/evaluations/testing/local";
import { SKILL_FILES } from "@/lib/evaluations/testing/script";
import { writeFiles } from "@/lib/quality/testing/good-skill";
import { runCli } from "../support/server";
import { CLIENTS_FOLDER } from "./support/clients";
import { PRESETS, presetFlags } from "./support/presets";
import { type Conversation, type Step, startStreamingModel } from "./support/wire";

/** The folder to put on the PATH. A global install nests a package's dependencies inside it. */
const INSTALLS = {
  "a project's": () => path.join(CLIENTS_FOLDER, "node_modules/.bin"),
  "a global"(program: string) {
    const modules = path.join(realpathSync(CLIENTS_FOLDER), "node_modules");
    const [scope, name, ...rest] = path.relative(modules, realpathSync(path.join(modules, ".bin", program))).split("/");
    mkdirSync(path.join(CLIENTS_FOLDER, "homes"), { recursive: true });
    const prefix = mkdtempSync(path.join(CLIENTS_FOLDER, "homes", "global-"));
    const own = path.join(prefix, "lib/node_modules", scope, name);
    for (const each of readdirSync(path.join(modules, scope))) {
      const to = each === name ? own : path.join(own, "node_modules", scope, each);
      mkdirSync(to, { recursive: true });
      execFileSync("cp", ["-alT", path.join(modules, scope, each), to]);
    }
    mkdirSync(path.join(prefix, "bin"));
    symlinkSync(path.join(own, ...rest), path.join(prefix, "bin", program));
    return path.join(prefix, "bin");
  },
};

describe.each(Object.keys(PRESETS))("%s as a solver, in the sandbox", (agent) => {
  const { client, shell } = PRESETS[agent];

  /** Reads the skill when told to, and signs with the word that it found there. */
  function solve({ items, raw }: Conversation): Step {
    const turn = items.filter(({ kind }) => kind === "call").length;
    const folder = /is installed\. Read (\S+)\/SKILL\.md/.exec(raw)?.[1];
    if (!raw.includes("Write note")) return { say: "OK" };
    if (turn === 0) return shell(folder ? `cat ${folder}/SKILL.md` : "ls");
    const word = /with the word (\w+)/.exec(raw)?.[1] ?? "";
    return turn === 1 ? shell(`{ cat topic.txt; echo ${word}; } > out.txt`) : { say: "The note is written." };
  }

  async function evaluate(install: string, decide, ...flags: string[]) {
    const [cwd, judge, model] = [scratch(), await scripted({ other: () => "OK" }), await startStreamingModel(decide)];
    onTestFinished(() => void model.close());
    writeFiles(path.join(cwd, "house-notes"), SKILL_FILES);
    const { args, env } = presetFlags(agent, cwd, model.url);
    return runCli(["eval", "./house-notes", "--tasks", "1", ...args, "--json", ...flags], {
      cwd,
      env: { ...judge.env, ...env, PATH: `${INSTALLS[install](client)}:${BARE_PATH}` },
    });
  }

  test.each(Object.keys(INSTALLS))("from %s install, it gets the scripted delta", async (install) => {
    const [skill] = (await evaluate(install, solve)).json().skills;
    expect(skill).toMatchObject({ faults: [], figures: { delta: 37.5 } });
    expect(skill.trials.find(({ condition }) => condition === "with_skill")).toMatchObject({
      agent,
      skillUsed: true,
      outputTokens: 60,
    });
  });

  test("--check runs it once", async () => {
    const checked = await evaluate("a project's", solve, "--check");
    expect([checked.code, checked.json().models[0]]).toEqual([0, { name: agent, ok: true, error: null }]);
  });

  test("a provider that hangs is an error, and a command that hangs is the solver's own", async () => {
    const stuck = (heard: Conversation) => {
      if (!heard.items.some(({ kind }) => kind === "call")) return solve(heard);
      return heard.raw.includes("is installed. Read") ? new Promise(() => {}) : shell("sleep 5; tail -f /dev/null");
    };
    const [skill] = (await evaluate("a project's", stuck, "--timeout", "25")).json().skills;
    expect(skill.solves).toMatchObject([
      { condition: "with_skill", error: expect.stringContaining("was not answering") },
      { condition: "without_skill", ended: "out_of_time", error: null },
    ]);
  });
});
