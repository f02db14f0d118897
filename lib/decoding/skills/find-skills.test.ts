import { afterEach, expect, test, vi } from "vitest";
import { skillText, toTree } from "@/lib/quality/testing/good-skill";
import { findSkills } from "./find-skills";

afterEach(() => vi.unstubAllEnvs());

async function find(files: Record<string, string>, owner?: string, name?: string) {
  const found = [];
  for await (const skill of findSkills(toTree(files, name), { owner })) found.push(skill);
  return found;
}

const at = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, skillText({ extra: path })]));

test("finds skills wherever collections keep them", async () => {
  const found = await find(
    at(
      "skills/a/SKILL.md",
      ".claude/skills/b/skill.md",
      ".agents/skills/c/SKILL.md",
      "plugins/p/skills/My d/SKILL.md",
      "acme/e/SKILL.md",
    ),
  );
  expect(found.map(({ id }) => id).sort()).toEqual(["acme/e", "local/My-d", "local/a", "local/b", "local/c"]);
  expect(found.every(({ files }) => files[0].path === "SKILL.md")).toBe(true);
});

test("a skill at the root is named by its folder, else by its front matter", async () => {
  expect(await find(at("SKILL.md"), "me", "folder")).toMatchObject([{ id: "me/folder" }]);
  expect(await find(at("SKILL.md"))).toMatchObject([{ id: "local/invoice-summary" }]);
});

test("a SKILL.md inside a skill is one of its files", async () => {
  expect(await find(at("a/SKILL.md", "a/templates/b/SKILL.md"))).toMatchObject([
    { files: [{}, { path: "templates/b/SKILL.md" }] },
  ]);
});

test("a copy counts once, and a different skill of the same name is kept apart", async () => {
  const found = await find(
    { "skills/a/SKILL.md": "Same.", ".claude/skills/a/SKILL.md": "Same.", "v2/a/SKILL.md": "Other." },
    "me",
  );
  expect(found.map(({ id, path }) => [id, path])).toEqual([
    ["me/a", "skills/a"],
    ["me/a-v2", "v2/a"],
  ]);
});

test("takes aliases from plugin and marketplace manifests, and the nearest licence", async () => {
  const found = await find({
    ...at("one/skills/a/SKILL.md", "skills/b/SKILL.md", "skills/c/SKILL.md"),
    "one/.claude-plugin/plugin.json": '{"name": "first"}',
    ".claude-plugin/marketplace.json": '{"plugins": [{"name": "second", "source": "./", "skills": ["./skills/b"]}, 7]}',
    "skills/.claude-plugin/plugin.json": "{broken",
    LICENSE: "MIT License",
    "one/LICENSE.txt": "Apache License\n Version 2.0",
  });
  expect(found.map(({ aliases, licence }) => [aliases, licence])).toEqual([
    [["first:a", "first:invoice-summary", "invoice-summary"], "Apache-2.0"],
    [["second:b", "second:invoice-summary", "invoice-summary"], "MIT"],
    [["invoice-summary"], "MIT"],
  ]);
});

test("a manifest with a comment and an unusable name still declares its skills", async () => {
  const manifest = '// Ours\n{"plugins": [{"name": "a b", "source": "./", "skills": ["./a"],}]}';
  const found = await find({ ...at("SKILL.md", "a/SKILL.md"), "marketplace.json": manifest }, "me", "root");
  expect(found.map(({ id }) => id)).toEqual(["me/root", "me/a"]);
});

test("a skill past a limit is refused by that limit's name, and the next is read", async () => {
  vi.stubEnv("SKILLGAUGE_MAX_SKILL_FILES", "2");
  vi.stubEnv("SKILLGAUGE_MAX_SKILL_BYTES", "3000");
  const found = await find({
    ...at("a/SKILL.md", "b/SKILL.md", "c/SKILL.md"),
    "a/1": "",
    "a/2": "",
    "b/big": "x".repeat(3000),
  });
  expect(found.map(({ refused }) => refused?.match(/SKILLGAUGE_\w+/)?.[0])).toEqual([
    "SKILLGAUGE_MAX_SKILL_FILES",
    "SKILLGAUGE_MAX_SKILL_BYTES",
    undefined,
  ]);
});
