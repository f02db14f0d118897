import { expect, test } from "vitest";
import { readFolder } from "./testing/files";

const skill = { skill: "acme/tidy" };

test.each([
  [{ type: "weighted_checklist", checklist: [{ name: "sorted", description: "Rows are sorted", max_score: 15 }] }],
  [{ criteria: [{ id: "sorted", description: "Rows are sorted", weight: 15 }] }],
])("a scenario folder is one task with a weighted rubric", async (criteria) => {
  const files = { "s0/criteria.json": criteria, "s0/task.md": "# Sort\n\nSort it.", "s0/inputs/a.txt": "b\na" };
  expect((await readFolder(files, skill)).tasks).toMatchObject([
    {
      task: "s0",
      title: "Sort",
      criteria: [{ name: "sorted", description: "Rows are sorted", weight: 15 }],
      files: [{ path: "inputs/a.txt", content: "b\na" }],
    },
  ]);
});

test("says what is missing", async () => {
  const criteria = { "s0/criteria.json": { checklist: [{ name: "sorted" }] } };
  expect((await readFolder(criteria, skill)).refused[0].message).toContain("task.md");
  expect((await readFolder({ ...criteria, "s0/task.md": "Sort it." })).refused[0].message).toContain("--skill");
});
