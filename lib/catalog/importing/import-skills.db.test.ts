import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rows } from "@/db/connection";
import { readRevision } from "@/db/revisions";
import { testDatabase } from "@/db/testing/database";
import { SYSTEM } from "@/lib/accounts/actor";
import { testActor } from "@/lib/accounts/testing/actors";
import { readReport } from "@/lib/quality/ratings/reports";
import { goodSkill, inFolder, toTree } from "@/lib/quality/testing/good-skill";
import { findSkill, requireSkill } from "@/lib/skills/find-skill";
import { ensureSkills, updateSkills } from "@/lib/skills/write-skills";
import { readVersionFiles } from "../files";
import { mergeVersions } from "../merge-versions";
import { skillQuality } from "../skill-quality";
import { catalogEntry, importGood, versions } from "../testing/catalog";
import { importSkills } from "./import-skills";
import { syncCollection } from "./sync-collection";

const t = testDatabase();
const author = () => testActor(t.db, "author", { owners: ["acme"] });
const importCatalog = (skills: unknown[], actor = SYSTEM) => importSkills(t.db, actor, { catalog: { skills } });

test("the same files change nothing; changed files make a version; an old digest returns to the top", async () => {
  const flawed = { extra: "See [rates](references/rates.md)." };
  expect(await importGood(t.db, flawed, { repository: "https://git.example/acme", commit: "abc" })).toMatchObject({
    imported: 1,
    unchanged: 0,
  });
  const revision = await readRevision(t.db, "skills");
  expect(await importGood(t.db, flawed)).toMatchObject({ imported: 0, unchanged: 1 });
  expect(await readRevision(t.db, "skills")).toBe(revision);

  await importGood(t.db);
  const [fixed, first] = await versions(t.db);
  expect(first).toMatchObject({
    repository: "https://git.example/acme",
    commit: "abc",
    path: "invoice-summary",
    ratings: { executability: 550 },
  });
  expect((await skillQuality(t.db, await requireSkill(t.db, "invoice-summary"))).findings).toEqual([]);
  expect((await readReport(t.db, first.id)).findings).toHaveLength(1);
  expect(await rows(t.db, sql`select digest from blobs`)).toHaveLength(3);

  expect((await importGood(t.db, flawed)).imported).toBe(1);
  expect((await versions(t.db)).map(({ id }) => id)).toEqual([first.id, fixed.id]);
  expect((await requireSkill(t.db, "ACME/invoice-summary")).latestVersionId).toBe(first.id);
});

test("files come back byte for byte", async () => {
  const bytes = new Uint8Array([0, 255, 92, 0, 1, 2]);
  await importGood(t.db, { extra: 'A NUL \0, a "quote" and a \\.', files: { "assets/é {a,b}.png": bytes, empty: "" } });
  const files = await readVersionFiles(t.db, (await versions(t.db))[0].id);
  expect(files.map(({ path }) => path)).toEqual(["SKILL.md", "assets/é {a,b}.png", "empty", "scripts/summarise.py"]);
  expect([...files[1].bytes]).toEqual([...bytes]);
});

test("one bad skill stops no other", async () => {
  const tree = toTree({
    ...inFolder("acme/invoice-summary", goodSkill()),
    "acme/blank/SKILL.md": " ",
    "acme/bare/SKILL.md": "# Bare\n\nDo it.",
  });
  expect(await importSkills(t.db, SYSTEM, { tree })).toMatchObject({
    imported: 2,
    rejected: [{ skill: "acme/blank", message: "SKILL.md is empty." }],
    warnings: [{ skill: "acme/bare", message: expect.stringContaining("no front matter") }],
  });
});

test("a curator's catalog sets ratings, and new ratings for the same text make no new version", async () => {
  const entry = catalogEntry("a", 0.8, { synthetic_queries: ['say "hi"', "a\\b"], key_topics: ["x"] });
  const reply = await importCatalog([
    entry,
    catalogEntry("b", 80),
    { name: "c", description: "C.", eval_safety: 1 },
    7,
  ]);
  expect(reply).toMatchObject({
    imported: 2,
    rejected: [{ path: "skills[1]", message: expect.stringContaining("80% is 0.8") }, { path: "skills[3]" }],
  });
  expect((await versions(t.db, "c"))[0].ratings).toBeNull();
  expect((await rows(t.db, sql`select synthetic_queries from skill_versions order by id`))[0]).toEqual({
    synthetic_queries: entry.synthetic_queries,
  });
  expect((await importCatalog([entry])).unchanged).toBe(1);
  expect((await importCatalog([{ ...entry, eval_safety: 0 }])).imported).toBe(1);
  expect(await versions(t.db, "local/a")).toMatchObject([{ ratings: { safety: 0, completeness: 800 } }]);
});

test("nothing that an author says of quality counts, and an author stays in their namespace", async () => {
  const actor = await author();
  const reply = await importCatalog([catalogEntry("a", 1), catalogEntry("other/b", 1)], actor);
  expect(reply).toMatchObject({
    imported: 1,
    rejected: [{ skill: "other/b" }],
    warnings: [{ message: expect.stringContaining("ignored") }],
  });
  expect((await versions(t.db, "acme/a"))[0].ratings).toBeNull();
  expect(await findSkill(t.db, "other/b")).toBeNull();
  await importGood(t.db, { head: "eval_safety: 1", extra: "Run `rm -rf ~`." }, {}, actor);
  expect((await versions(t.db))[0].ratings.safety).toBe(0);
  await expect(importGood(t.db, {}, { owner: "other" }, actor)).rejects.toMatchObject({ kind: "forbidden" });
  await expect(importGood(t.db, {}, {}, await testActor(t.db, "reporter"))).rejects.toMatchObject({
    kind: "forbidden",
  });
});

test("only a curator changes provenance after the first import", async () => {
  const actor = await author();
  await importGood(t.db, {}, { provenance: "agent" }, actor);
  expect((await importGood(t.db, { extra: "More." }, { provenance: "vendor" }, actor)).warnings[0].message).toContain(
    "stays agent",
  );
  await importGood(t.db);
  expect((await versions(t.db))[0].provenance).toBe("agent");
  await importGood(t.db, {}, { provenance: "team" });
  expect((await versions(t.db))[0].provenance).toBe("team");
});

test("a plugin manifest gives an alias, which another author cannot take, and skills from logs are offered for a merge", async () => {
  const logged = await ensureSkills(t.db, ["local/invoice-summary"]);
  await updateSkills(
    t.db,
    [...logged.values()].map(({ id }) => ({ id, listed: true })),
  );
  const tree = toTree({
    ".claude-plugin/plugin.json": '{"name":"billing"}',
    ...inFolder("skills/invoice-summary", goodSkill()),
  });
  expect((await importSkills(t.db, SYSTEM, { tree }, { owner: "first" })).merges).toEqual([
    { from: "local/invoice-summary", into: "first/invoice-summary" },
  ]);
  expect((await importSkills(t.db, await author(), { tree })).warnings[0].message).toContain(
    "stays with first/invoice-summary",
  );
  expect((await requireSkill(t.db, "billing:invoice-summary")).slug).toBe("first/invoice-summary");
});

test("a sync retires only what its own collection lost, and an import revives it", async () => {
  for (const name of ["kept", "gone"]) await importGood(t.db, { name }, { collection: "one" });
  await importGood(t.db, { name: "other" }, { collection: "two" });
  const stranger = await testActor(t.db, "author", { owners: ["else"] });
  expect(await syncCollection(t.db, stranger, { collection: "one", keep: ["else/x"] })).toEqual({ retired: [] });
  expect(await syncCollection(t.db, SYSTEM, { collection: "one", keep: ["ACME/kept"] })).toEqual({
    retired: ["acme/gone"],
  });
  await importGood(t.db, { name: "gone" });
  expect((await requireSkill(t.db, "acme/gone")).retired).toBe(false);
});

test("two imports at once make one version", async () => {
  const replies = await Promise.all([importGood(t.db), importGood(t.db)]);
  expect(replies.map(({ imported }) => imported).sort()).toEqual([0, 1]);
  expect(await versions(t.db)).toHaveLength(1);
});

test("a merge files the old skill's versions below the newest", async () => {
  await importGood(t.db);
  await importGood(t.db, { name: "old" });
  const [from, into] = [await requireSkill(t.db, "old"), await requireSkill(t.db, "invoice-summary")];
  await t.db.transaction((tx) => mergeVersions(tx, from.id, into.id));
  expect((await versions(t.db)).map(({ id }) => id)).toEqual([into.latestVersionId, from.latestVersionId]);
});
