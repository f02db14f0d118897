import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rows } from "@/db/connection";
import { testDatabase } from "@/db/testing/database";
import { SYSTEM } from "@/lib/accounts/actor";
import { testActor } from "@/lib/accounts/testing/actors";
import { viewToday } from "@/lib/attention/today/view-today";
import { readVersionFiles } from "@/lib/catalog/files";
import { importSkills } from "@/lib/catalog/importing/import-skills";
import { reviewVersions } from "@/lib/catalog/review/review-versions";
import { versionsOf } from "@/lib/catalog/versions";
import { deploymentFor } from "@/lib/gate/deployments/find-deployment";
import { goodSkill, inFolder, toTree } from "@/lib/quality/testing/good-skill";
import { SKILL, teamOf } from "@/lib/rollouts/testing/team";
import { ingestRecords } from "@/lib/runs/ingest";
import { requireSkill } from "@/lib/skills/find-skill";
import { adding, IMPROVING, MISSING_INSTRUCTION } from "../testing/improving";
import { chooser, DESCRIPTION, SKILL_SECRET } from "../testing/script";
import { serverSetup } from "../testing/server";
import { servedVersionIds } from "./choose-subjects";
import { resumeEvaluation } from "./control";
import { decideProposal } from "./decide-proposal";
import { waitingProposals } from "./proposals";
import { getEvaluation } from "./report";

const t = testDatabase();
/** Unlike the bare sample, it passes the gate. */
const FILES = goodSkill({ name: "house-notes", extra: `End every note with the word ${SKILL_SECRET}.` });
const ACCEPT = { decision: "accepted" } as const;

async function setup() {
  const world = await serverSetup(t.db, IMPROVING);
  await importSkills(t.db, SYSTEM, { tree: toTree(inFolder("house-notes", FILES)) }, { owner: "acme" });
  const [author, skill] = [
    await testActor(t.db, "author", { owners: ["acme"] }),
    await requireSkill(t.db, "acme/house-notes"),
  ];
  const prove = async () => world.work(await world.start(author, { kind: "improvement", tasks: 5, quorum: 1 }));
  const waiting = async (actor) =>
    (await viewToday(t.db, actor, { limit: 9 }, ["waiting"]))[0].lines.map(({ tag }) => tag);
  return { ...world, author, skill, prove, waiting };
}

test("a proven edit waits for its author, and its version for a curator", async () => {
  const { prove, author, curator, skill, waiting, asked, env, plan } = await setup();
  const served = async () => servedVersionIds(t.db, await deploymentFor(t.db, curator, null));
  await ingestRecords(t.db, curator, [{ id: "1", skill: skill.slug, success: false, reason: "It had no date." }]);
  const { id, proposal } = await prove();
  expect([proposal.state, await waiting(author)]).toEqual(["waiting", ["Proposed edit"]]);
  expect([await waitingProposals(t.db, skill.id), await waitingProposals(t.db, skill.id + 1)]).toMatchObject([
    [{ evaluationId: id }],
    [],
  ]);
  expect(asked("edit")[0].text).toContain("It had no date.");
  expect(await rows(t.db, sql`select 1 from trials`)).toEqual([]);
  expect((await plan(author, { kind: "improvement" })).estimate.warnings.join()).toContain("1 earlier edit");
  const stranger = await testActor(t.db, "author", { owners: ["other"] });
  await expect(decideProposal(t.db, stranger, id, ACCEPT)).rejects.toThrow("of your skills");

  const both = await Promise.allSettled([author, curator].map((actor) => decideProposal(t.db, actor, id, ACCEPT)));
  expect(both.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  const [made, base, , ...others] = await versionsOf(t.db, skill.id);
  expect([made, others]).toMatchObject([{ editedByModel: "scripted", awaitingCurator: true }, []]);
  const [main, ...rest] = await readVersionFiles(t.db, made.id);
  expect(Buffer.from(main.bytes).toString()).toBe(`${FILES["SKILL.md"].trimEnd()}\n\n${MISSING_INSTRUCTION}\n`);
  expect(rest).toEqual((await readVersionFiles(t.db, base.id)).slice(1));
  expect([await served(), await waiting(curator)]).toEqual([[base.id], ["New version"]]);
  await expect(resumeEvaluation(t.db, author, id, {}, env)).rejects.toThrow("is decided");
  await reviewVersions(t.db, curator, { versionIds: [made.id], decision: "approve" });
  expect(await served()).toEqual([made.id]);
});

test("where rollouts are on, an approved edit goes to some machines and not to everyone", async () => {
  const { start, work } = await serverSetup(t.db, { ...IMPROVING, edit: () => adding(MISSING_INSTRUCTION) });
  const team = await teamOf(t.db);
  const { id } = await work(await start(team.curator, { kind: "improvement", skill: SKILL, tasks: 5, quorum: 1 }));
  team.digests.edit = (await decideProposal(t.db, team.curator, id, ACCEPT)).proposal.version;
  const standing = async () => [await team.proven(), await team.onMachines(), await team.story()];
  expect(await standing()).toEqual(["one", ["one"], []]);
  const [made] = await versionsOf(t.db, (await requireSkill(t.db, SKILL)).id);
  await reviewVersions(t.db, team.curator, { versionIds: [made.id], decision: "approve" });
  expect(await standing()).toEqual(["one", ["edit", "one"], ["edit for one: running"]]);
});

test("a description is improved among the deployment's skills", async () => {
  const { start, work, curator } = await serverSetup(t.db, { solve: chooser, edit: () => adding("Or a memo.") });
  const prompts = Array.from({ length: 20 }, (_, n) => ({
    prompt: `Send ${n % 2 ? "memo" : "poem"} ${n}.`,
    shouldTrigger: n % 2 === 1,
  }));
  const { id, proven } = await work(await start(curator, { kind: "improvement", tasks: null, prompts }));
  expect([proven, (await decideProposal(t.db, curator, id, ACCEPT)).proposal.state]).toEqual([true, "accepted"]);
  expect(await rows(t.db, sql`select description from skill_versions where awaiting_curator`)).toEqual([
    { description: `${DESCRIPTION} Or a memo.` },
  ]);
});

test("a rejected or outdated proposal changes nothing", async () => {
  const { prove, author, curator, skill, waiting } = await setup();
  const { id } = await prove();
  const publish = (text: string) =>
    importSkills(
      t.db,
      SYSTEM,
      { tree: toTree(inFolder("house-notes", { ...FILES, "SKILL.md": text })) },
      { owner: "acme" },
    );
  const refusesAsOutdated = () =>
    expect(decideProposal(t.db, curator, id, ACCEPT)).rejects.toThrow("since this edit was tested");
  await publish(`${FILES["SKILL.md"]}Be kind.`);
  expect([(await getEvaluation(t.db, author, id)).proposal.state, await waiting(curator)]).toEqual(["outdated", []]);
  await refusesAsOutdated();

  await publish(FILES["SKILL.md"]);
  await decideProposal(t.db, curator, id, { decision: "rejected", reason: "Notes are undated." });
  expect(await waiting(curator)).toEqual([]);
  await expect(decideProposal(t.db, author, id, ACCEPT)).rejects.toThrow("Only a curator can accept it now");
  await publish(`${FILES["SKILL.md"]}Be kind.`);
  await refusesAsOutdated();
  expect(await versionsOf(t.db, skill.id)).toHaveLength(3);
});

test("a suite too small to prove anything has an estimate, and is refused before anything is stored", async () => {
  const { plan, start, author } = await setup();
  const prompts = [true, false].map((shouldTrigger) => ({ prompt: `Send it: ${shouldTrigger}.`, shouldTrigger }));
  for (const small of [{ tasks: 4 }, { tasks: null, prompts }]) {
    const { warnings } = (await plan(author, { kind: "improvement", ...small })).estimate;
    const why = warnings.find((warning) => warning.includes("too small to prove anything"));
    await expect(start(author, { kind: "improvement", ...small })).rejects.toMatchObject({
      kind: "invalid",
      message: why,
    });
  }
  expect(await rows(t.db, sql`select 1 from evaluations`)).toEqual([]);
});
