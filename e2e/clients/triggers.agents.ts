import { writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { BARE_PATH, scratch } from "@/lib/evaluations/testing/local";
import { SKILL_FILES } from "@/lib/evaluations/testing/script";
import { inFolder, skillText, writeFiles } from "@/lib/quality/testing/good-skill";
import { runCli } from "../support/server";
import { CLIENTS_FOLDER } from "./support/clients";
import { PRESETS, presetFlags } from "./support/presets";
import { type Conversation, type Step, startStreamingModel } from "./support/wire";

const LIBRARY = {
  ...inFolder("house-notes", SKILL_FILES),
  ...inFolder("house", { "SKILL.md": skillText({ name: "house", description: "Drafts an office memo." }) }),
};

describe.each(Object.keys(PRESETS))("triggers in %s", (agent) => {
  const { client, shell, load } = PRESETS[agent];

  // Codex lists names and paths, and no description.
  const listing = (name: string, description: string) => (agent === "codex" ? `- ${name}: (file` : description);

  /** Loads only a skill that the client has listed to it, and then would wait for ever. */
  function choose({ items, raw }: Conversation): Step | Promise<Step> {
    const [, want] = /PROMPT (\w+)/.exec(raw) ?? [];
    const turn = items.filter(({ kind }) => kind === "call").length;
    if (want === "hang") return new Promise(() => {});
    if (want === "wander" || (want === "late" && turn === 0)) return shell("ls");
    if (turn > Number(want === "late")) return new Promise(() => {});
    if ((want === "note" || want === "late") && raw.includes(listing("house-notes", "Writes notes in the house style")))
      return load("house-notes");
    return want === "memo" && raw.includes(listing("house", "Drafts an office memo"))
      ? load("house")
      : { say: "Done." };
  }

  async function triggers(lines: [string, string[]][], ...flags: string[]) {
    const [cwd, model] = [scratch(), await startStreamingModel(choose)];
    onTestFinished(() => void model.close());
    writeFiles(path.join(cwd, "skills"), LIBRARY);
    const file = lines.map(([want, expected]) => JSON.stringify({ prompt: `PROMPT ${want}`, expected }));
    writeFileSync(path.join(cwd, "prompts.jsonl"), file.join("\n"));
    const { args, env } = presetFlags(agent, cwd, model.url);
    const PATH = `${path.join(CLIENTS_FOLDER, "node_modules/.bin")}:${BARE_PATH}`;
    const command = ["eval", "triggers", "skills", "--prompts", "prompts.jsonl", "--concurrency", "2", "--json"];
    return { ...(await runCli([...command, ...args, ...flags], { cwd, env: { ...env, PATH } })), heard: model.heard };
  }

  test(`${client} is stopped at its choice, and the skill that fired is named`, async () => {
    const { code, json, heard } = await triggers([
      ["note", ["house-notes"]],
      ["late", ["house-notes"]],
      ["memo", ["house-notes"]],
      ["wander", ["house-notes"]],
      ["chat", []],
    ]);
    const report = json();
    expect(report.prompts.map(({ fired }) => fired)).toEqual([["house-notes"], ["house-notes"], ["house"], [], []]);
    expect(report).toMatchObject({ recall: 0.5, precision: 2 / 3, errors: 0, instead: [{ skill: "house", runs: 1 }] });
    expect(heard.filter(({ raw }) => raw.includes("PROMPT wander")).length).toBeLessThanOrEqual(4);
    // A client that is stopped has reported no total, and is charged all the same.
    expect(report.spent.tokens).toBeGreaterThan(5 * 5000);
    expect(report.cautions.join().includes("no description")).toBe(agent === "codex");
    expect(code).toBe(0);
  });

  test("a client whose provider hangs is an error, and no miss", async () => {
    const { code, json } = await triggers([["hang", ["house-notes"]]], "--timeout", "20");
    expect(json()).toMatchObject({ recall: null, errors: 1, prompts: [{ fired: null, outcome: "error" }] });
    expect(code).toBe(2);
  });
});
