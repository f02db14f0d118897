import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { create } from "tar";
import { expect, onTestFinished, test } from "vitest";
import { skillText, toTree, writeFiles } from "@/lib/quality/testing/good-skill";
import type { FileTree } from "./file-tree";
import { findSkills } from "./find-skills";
import { folderTree } from "./folder-tree";
import { git, parseGitUrl, withClone } from "./git";
import { openPath } from "./open-path";

function folder(files: Record<string, string>, links: Record<string, string> = {}) {
  const root = mkdtempSync(join(tmpdir(), "skillgauge-sources-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  writeFiles(root, files);
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(root, path));
  return root;
}

async function skillsOf(tree: FileTree, naming = {}) {
  const found = [];
  for await (const skill of findSkills(tree, naming)) found.push(skill);
  return found;
}

test.each(["source", "source.tar"])("in a %s, a link gives its content only from within", async (source) => {
  const root = folder(
    {
      "private.md": "Private.",
      "source/.git/config": "Private.",
      "source/shared/rates.md": "Rates.",
      "source/a/SKILL.md": "Add up.",
      "source/a/scripts/node_modules/x/run.js": "",
    },
    {
      "source/a/rates.md": "../shared/rates.md",
      "source/a/again.md": "rates.md",
      "source/a/references": "../shared",
      "source/a/out.md": "../../private.md",
      "source/a/config": "../.git/config",
      "source/a/loop": ".",
      "source/a/self": "self",
      "source/twin": "a",
    },
  );
  await create({ cwd: join(root, "source"), file: join(root, "source.tar") }, ["."]);
  const [skill, ...others] = await skillsOf((await openPath(join(root, source))).tree);
  expect(others).toEqual([]);
  expect(Object.fromEntries(skill.files.map(({ path, bytes }) => [path, String(bytes)]))).toEqual({
    "SKILL.md": "Add up.",
    "again.md": "Rates.",
    "rates.md": "Rates.",
    "references/rates.md": "Rates.",
  });
  expect(skill.leftOut.map(({ file }) => file)).toEqual(["config", "loop", "out.md", "scripts/node_modules", "self"]);
  expect(skill.warnings).toContainEqual(expect.stringContaining("scripts/node_modules"));
});

test("a skill linked in from elsewhere is read only where that is asked for", async () => {
  const root = folder({ "far/b/SKILL.md": "B.", "skills/a/SKILL.md": "A." }, { "skills/b": "../far/b" });
  const names = async (reach = {}) =>
    (await skillsOf(await folderTree(join(root, "skills"), reach))).map(({ name }) => name);
  expect([await names(), await names({ linkedSkills: true })]).toEqual([["a"], ["a", "b"]]);
});

test("skills that a manifest declares are found inside another, which keeps its digest", async () => {
  const manifest = {
    metadata: { pluginRoot: "./plugins" },
    plugins: [{ name: "kit", source: "kit", skills: ["./a"] }],
  };
  const tree = toTree(
    {
      "SKILL.md": "Root.",
      ".claude-plugin/marketplace.json": JSON.stringify(manifest),
      "plugins/kit/a/SKILL.md": "A.",
      "templates/b/SKILL.md": "B.",
    },
    "root",
  );
  const [found, packed] = [await skillsOf(tree), await skillsOf(tree, { packed: true })];
  expect(found).toMatchObject([
    { name: "root", digest: packed[0].digest },
    { name: "a", aliases: ["kit:a"] },
  ]);
  expect(packed).toHaveLength(1);
});

test("the front matter's name is an alias, unless it is another skill's", async () => {
  const named = (name: string) => skillText({ name, extra: name });
  const found = await skillsOf(toTree({ "a/SKILL.md": named("acme-a"), "b/SKILL.md": named("a") }));
  expect(found.map(({ aliases }) => aliases)).toEqual([["acme-a"], []]);
});

test.each([
  ["https://host.example/a/b/tree/feature/x/skills", "https://host.example/a/b", "feature", "x/skills"],
  [
    "https://host.example/a/b/c/-/tree/main/my%20skills?ref_type=heads",
    "https://host.example/a/b/c",
    "main",
    "my skills",
  ],
  ["https://host.example/a/b/blob/main/pdf/SKILL.md", "https://host.example/a/b", "main", "pdf"],
])("reads %s", (text, url, ref, within) => expect(parseGitUrl(text)).toMatchObject({ url, ref, folder: within }));

test("the repository says where a branch's name ends", async () => {
  const root = folder({ "skills/a/SKILL.md": "A." });
  await git(["init", "--initial-branch=feature/x"], root);
  await git(["add", "."], root);
  await git(["-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Add"], root);
  const address = { ...parseGitUrl(`file://${root}`), ref: "feature", folder: "x/skills" };
  const paths = await withClone(address, async (clone, within) => (await folderTree(join(clone, within))).entries);
  expect(paths).toMatchObject([{ path: "a/SKILL.md" }]);
});
