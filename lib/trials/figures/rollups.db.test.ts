import { sql } from "drizzle-orm";
import { beforeEach, expect, test } from "vitest";
import { trialRollups } from "@/db/schema/trials";
import { testDatabase } from "@/db/testing/database";
import { testActor } from "@/lib/accounts/testing/actors";
import { pick, seededRandom } from "@/lib/common/random";
import { groupDeltas } from "@/lib/core/delta/groups";
import { compareModels } from "@/lib/core/delta/models";
import { leftOutOf } from "@/lib/core/delta/pairs";
import { deleteTrials } from "../intake/delete-trials";
import { fillRollups } from "../intake/fill-rollups";
import { withdrawTask } from "../intake/task-standings";
import { setPrice } from "../prices";
import { skillLabels } from "../skill-labels";
import { send } from "../testing/trials";
import { listDeltas } from "./list-deltas";
import { loadTrials, pairsOf } from "./load-trials";
import { modelReport } from "./model-report";

const t = testDatabase();
let admin: Awaited<ReturnType<typeof testActor>>;

/** Many repeats, joint skills, errors, and measures that only some trials give. */
function trialsOf(seed: number) {
  const random = seededRandom(seed);
  const maybe = (most: number) => (random() < 0.7 ? Math.round(random() * most) : undefined);
  return Array.from({ length: 600 }, (_, at) => ({
    id: `${seed}-${at}`,
    task: pick(random, ["a", "b", "c", "d"]),
    skills: pick(random, [["x/one"], ["x/two"], ["x/one", "x/two"]]),
    agent: "agent",
    model: pick(random, ["priced", "unpriced"]),
    condition: pick(random, ["with_skill", "with_skill", "without_skill", "without_skill", "unprompted"]),
    version: pick(random, ["v1", "v2"]),
    domain: pick(random, [undefined, "Own"]),
    ...(random() < 0.05 ? { error: "broke" } : { goalCompletion: random() * 100, instructionFollowing: maybe(100) }),
    inputTokens: maybe(9000),
    outputTokens: maybe(900),
    costUsd: random() < 0.4 ? random() : undefined,
    durationMs: maybe(60_000),
  }));
}

const rounded = (value) =>
  JSON.parse(JSON.stringify(value, (_, each) => (typeof each === "number" ? Number(each.toFixed(7)) + 0 : each)));

async function expectRawFigures() {
  const raw = await loadTrials(t.db, {});
  const labels = await skillLabels(t.db, [1, 2]);
  const filters = [
    [{}, () => true],
    [{ model: "priced" }, (trial) => trial.model === "priced"],
    [{ version: "v1" }, (trial) => trial.condition === "without_skill" || trial.version === "v1"],
    [{ skill: "x/two" }, (trial) => trial.skills.includes("x/two")],
  ];
  for (const [filter, keeps] of filters) {
    const trials = raw.trials.filter(keeps);
    const pairs = pairsOf(trials, labels);
    const withdrawn = raw.aside.filter(keeps).length || undefined;
    for (const groupBy of ["model", "domain"]) {
      const due = { groups: groupDeltas(pairs, groupBy), leftOut: { ...leftOutOf(trials, pairs), withdrawn } };
      expect(due.groups.length).toBeGreaterThan(0);
      expect(rounded(await listDeltas(t.db, admin, { groupBy, ...filter }))).toEqual(rounded(due));
    }
  }
  expect(rounded((await modelReport(t.db, admin)).comparisons)).toEqual(rounded(compareModels(raw.trials)));
}

beforeEach(async () => {
  admin = await testActor(t.db);
  await send(t.db, admin, trialsOf(1));
});

test("figures from the rollups are those of the raw trials, after each kind of change", async () => {
  await expectRawFigures();
  await setPrice(t.db, admin, { model: "priced", inputUsd: 3, outputUsd: 15 });
  await expectRawFigures();
  await send(t.db, admin, trialsOf(2));
  await send(t.db, await testActor(t.db, "author"), trialsOf(3));
  await expectRawFigures();
  await withdrawTask(t.db, admin, "x/two", { task: "a", withdrawn: true });
  await expectRawFigures();
  await deleteTrials(t.db, admin, { skill: "x/one" });
  await expectRawFigures();
});

test("trials that were stored before there were rollups count at once, and a job rolls them up", async () => {
  const stored = () => t.db.select().from(trialRollups).orderBy(trialRollups.skillId);
  const made = await stored();
  await t.db.execute(sql`update trial_rollups set cells = null`);
  await expectRawFigures();
  await fillRollups(t.db);
  expect(await stored()).toEqual(made);
});
