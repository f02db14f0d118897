import { expect, test } from "vitest";
import { skillsLoadedBy } from "../stages/skill-use";
import { checkPrompts } from "./prompts";
import { readPrompts } from "./read-prompts";

const LIBRARY = [{ name: "pdf" }, { name: "pdf-tables", called: "tables" }];
const read = async (text: string, tested = LIBRARY.slice(0, 1)) =>
  checkPrompts(await readPrompts([Buffer.from(text)], "p.txt"), tested, LIBRARY, "p.txt");

test.each([
  '{"prompt": "A", "expected": ["pdf", "pdf-tables"]}\n\n{"prompt": "B", "expected": []}\n',
  '\uFEFF[{"Query": "A", "relevant": ["acme/PDF", "tables"]}, {"Query": "B", "relevant": null}]',
  'prompt;Expected skills\r\nA;"pdf, pdf-tables"\r\nB;\r\nB;none\r\n',
])("reads %j", async (text) => {
  expect(await read(text)).toEqual([
    { prompt: "A", expected: ["pdf", "pdf-tables"] },
    { prompt: "B", expected: [] },
  ]);
});

test("skill-creator's labels speak of the one skill under test", async () => {
  const text = '[{"query": "A", "should_trigger": true}, {"query": "B", "should_trigger": false}]';
  expect(await read(text)).toEqual([
    { prompt: "A", expected: ["pdf"], about: "pdf" },
    { prompt: "B", expected: [], about: "pdf" },
  ]);
  await expect(read(text, LIBRARY)).rejects.toThrow("p.txt, prompt 1: `should_trigger` does not say which skill");
});

test.each([
  ['{"prompt": "B", "expected": ["pdf-tabels"]}', /line 2: "pdf-tabels" is not among .* Did you mean "pdf-tables"/],
  ['{"prompt": "B"}', /line 2: it needs `expected`/],
  ['{"expected": []}', /line 2: prompt is required/],
  ['{"prompt": "B", "expected": 3}', /line 2: expected must be a list/],
  ['{"prompt": "A", "expected": ["pdf"]}', /line 2: it repeats line 1 with another label/],
  ['{"prompt": "/pdf merge these", "expected": ["pdf"]}', /line 2: it calls pdf up by name/],
  ['{"prompt": "B", "expected": [', /line 2: /],
  ['{"prompt": "```", "expected": []}', /line 2: it is a code fence/],
])("refuses %s", async (line, message) => {
  await expect(read(`{"prompt": "A", "expected": []}\n${line}\n`)).rejects.toThrow(message);
});

test.each([
  ["bash", "cat .agents/skills/pdf-tables/SKILL.md", ["pdf-tables"]],
  ["bash", `/bin/bash -lc "sed -n '1,200p' /workspace/.agents/skills/pdf/SKILL.md"`, ["pdf"]],
  ["bash", "cd .agents/skills && cat pdf/SKILL.md", ["pdf"]],
  ["bash", "cat .agents/skills/*/SKILL.md", ["pdf", "pdf-tables"]],
  ["bash", "ls .agents/skills/pdf; cat report.pdf", []],
  ["Read", '{"file_path":"/workspace/.claude/skills/pdf/SKILL.md"}', ["pdf"]],
  ["Glob", '{"pattern":".claude/skills/*/SKILL.md"}', []],
  ["Skill", '{"skill":"simplify","args":"pdf"}', ["simplify"]],
])("%s %s loads %j", (tool, input, loaded) => {
  expect(skillsLoadedBy({ tool, input }, ["pdf", "pdf-tables"])).toEqual(loaded);
});
