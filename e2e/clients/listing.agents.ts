import { afterAll, expect, test } from "vitest";
import { CLIENT_LISTINGS } from "@/lib/core/gate/listing";
import { writeFiles } from "@/lib/quality/testing/good-skill";
import { type ClientName, newLaptop } from "./support/clients";
import { startStreamingModel } from "./support/wire";

const model = await startStreamingModel(() => ({ say: "Done." }));
afterAll(() => model.close());

const nameOf = (n: number) => `sample-skill-${String(n).padStart(4, "0")}`;
const descriptionOf = (n: number) => `Sample description ${n}.`.padEnd(200, " word");
const ONE = { skills: 1, names: nameOf(0).length, descriptions: 200 };

/** Of `count` installed skills, how many the client names to its model, and how many it describes. */
async function listed(name: ClientName, count: number, env = {}) {
  const laptop = newLaptop(name, model.url);
  const all = Array.from({ length: count }, (_, n) => n);
  const files = all.map((n) => [
    `${nameOf(n)}/SKILL.md`,
    `---\nname: ${nameOf(n)}\ndescription: ${descriptionOf(n)}\n---\nSample.\n`,
  ]);
  writeFiles(laptop.skillsFolder, Object.fromEntries(files));
  // Or OpenCode waits for npm, which it cannot reach here.
  writeFiles(laptop.home, { ".config/opencode/package.json": "{}", ".config/opencode/.npmrc": "fetch-retries=0\n" });
  const before = model.heard.length;
  expect(await laptop.ask("Hello", { env })).toMatchObject({ code: 0 });
  const sent = model.heard
    .slice(before)
    .map(({ raw }) => raw)
    .join();
  const found = (textOf) => all.filter((n) => sent.includes(textOf(n))).length;
  return { named: found(nameOf), described: found((n) => descriptionOf(n).trim()) };
}

const fitting = ({ size, budget }, share: number) => Math.ceil((share * budget) / size(ONE));

test("Claude Code describes every skill under its budget, and drops descriptions past it", async () => {
  const [under, over] = [0.95, 1.05].map((share) => fitting(CLIENT_LISTINGS.claude, share));
  expect(await listed("claude", under)).toEqual({ named: under, described: under });
  const past = await listed("claude", over);
  expect(past.named).toBe(over);
  expect(past.described).toBeLessThan(over);
});

test("with a context of 200k, Claude Code has room for no description", async () => {
  expect(await listed("claude", 5, { CLAUDE_CODE_DISABLE_1M_CONTEXT: "1" })).toEqual({ named: 5, described: 0 });
});

test("Codex names every skill under its budget, and leaves some out past it", async () => {
  const [under, over] = [0.9, 1.05].map((share) => fitting(CLIENT_LISTINGS.codex, share));
  expect(await listed("codex", under)).toEqual({ named: under, described: 0 });
  expect((await listed("codex", over)).named).toBeLessThan(over);
});

test("OpenCode describes far more than the others' budgets hold", async () => {
  expect(await listed("opencode", 600)).toEqual({ named: 600, described: 600 });
});
