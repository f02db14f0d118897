import { expect, test } from "vitest";
import { parseTask } from "@/lib/trials/task-record";
import { blind } from "./blind";
import { leaksOf } from "./overlap";

test("blinding keeps what was done and drops how the skill was read", () => {
  const actions = [
    { tool: "Skill", input: '{"skill":"pdf"}', output: "Launching" },
    { tool: "Read", input: '{"file_path":"/workspace/.claude/skills/pdf/FORMS.md"}', output: "text" },
    { tool: "bash", input: "/bin/bash -lc 'cat .agents/skills/pdf/scripts/fill.py'", output: "source" },
    { tool: "bash", input: "cat .agents/skills/pdf/SKILL.md && wc -l a.csv", output: "rules\n3 a.csv" },
    { tool: "bash", input: "python3 .agents/skills/pdf/scripts/fill.py a.pdf", output: "filled" },
    { tool: "bash", input: "cd .agents/skills/pdf && cat SKILL.md", output: "rules" },
    { tool: "bash", input: "ls -A", output: ".agents\na.pdf" },
  ];
  const files = [{ path: "a.py", change: "added" as const, content: "# Per the `pdf` skill\nimport pdf" }];
  expect(
    blind(
      { answer: "As the skill says, I used pdf. It is filled.", actions, files },
      { name: "pdf", prompt: "Fill it." },
    ),
  ).toEqual({
    answer: "It is filled.",
    actions: [
      { tool: "bash", input: "wc -l a.csv", output: "" },
      { tool: "bash", input: "python3 scripts/fill.py a.pdf", output: "filled" },
      { tool: "bash", input: "ls -A", output: "a.pdf" },
    ],
    files: [{ ...files[0], content: "# Per the guide\nimport pdf" }],
  });
});

test.each([
  ["Write totals to report.csv.", "goalCompletion", "Write totals to report.csv", 0],
  ["Sum it, using pandas for the grouping.", "instructionFollowing", "Using pandas for the grouping", 1],
  ["Sum the invoices by month.", "instructionFollowing", "Using pandas for the grouping", 0],
  ["请按月份汇总发票并保留两位小数。", "instructionFollowing", "汇总发票并保留两位小数", 1],
])("overlap of %s with a %s criterion", (prompt, rubric, name, leaks) => {
  const task = parseTask({ task: "t", skills: ["sum"], prompt, criteria: [{ rubric, name }] });
  expect(leaksOf(task, { name: "sum", text: "" })).toHaveLength(leaks);
});

test("an input file that copies the skill leaks it", () => {
  const text = Array.from({ length: 40 }, (_, index) => `rule${index}`).join(" ");
  const task = parseTask({
    task: "t",
    skills: ["sum"],
    prompt: "Sum it.",
    files: [{ path: "README.md", content: text }],
  });
  expect(leaksOf(task, { name: "sum", text })).toEqual([expect.stringContaining("leaks the skill")]);
});
