import { eq } from "drizzle-orm";
import { type Db, only } from "@/db/connection";
import { rollouts } from "@/db/schema/rollouts";
import type { Actor } from "@/lib/accounts/actor";
import { DAY_MS, type Day, today } from "@/lib/common/days";
import { seededRandom } from "@/lib/common/random";
import { savePolicy } from "@/lib/gate/deployments/save-policy";
import { isDrawn } from "@/lib/gate/staging/draw";
import { findRollouts, type Rollout } from "@/lib/gate/staging/find-rollouts";
import { advanceRollouts } from "@/lib/rollouts/advance";
import { aggregate } from "@/lib/runs/aggregation/aggregate";
import { ingestRecords } from "@/lib/runs/ingest";
import type { ExecutionRecord } from "@/lib/runs/record";
import { importSamples } from "./catalog";
import { FOLLOWED, SAMPLE_MACHINES } from "./machines";
import { newReporter } from "./people";
import { SAMPLE_MODELS, SAMPLE_SKILLS } from "./sample-skills";

const DAYS = 9;
const RUNS_A_DAY = 3;
const CHANGES: Record<string, { added: string; version: number; against: number }> = {
  "sample-docs/spreadsheet-cleanup": {
    added: "## Speed\n\nGuess each column's type from its first row alone.",
    version: 0.68,
    against: 0.87,
  },
  "sample-docs/release-notes": {
    added: "## Order\n\nPut breaking changes first, each with what a user must do about it.",
    version: 0.94,
    against: 0.9,
  },
};

/** Failures come at even intervals, so that the sample ends the same way whichever machines a day draws. */
function runsOn(rollout: Rollout, day: Day, before: { version: number; against: number }): ExecutionRecord[] {
  const random = seededRandom(day);
  return SAMPLE_MACHINES.flatMap((machine) =>
    Array.from({ length: RUNS_A_DAY }, (_, nth): ExecutionRecord => {
      const side = isDrawn(rollout, { machine, day }) ? "version" : "against";
      const [rate, earlier] = [CHANGES[rollout.skill]?.[side] ?? 1, before[side]++];
      const success = Math.round((earlier + 1) * rate) > Math.round(earlier * rate);
      return {
        ...{ skill: rollout.skill, version: rollout[side], deployment: FOLLOWED, machine, success },
        id: `rollout-${rollout.id}-${day}-${machine}-${nth}`,
        at: new Date((day + 0.3 + 0.4 * random()) * DAY_MS).toISOString(),
        model: SAMPLE_MODELS[nth % SAMPLE_MODELS.length],
        rating: nth === 0 ? (success ? 4 : 2) + Math.round(random()) : null,
        inputTokens: Math.round(9000 + 6000 * random()),
        outputTokens: 1400,
      };
    }),
  );
}

/** Two new versions, tried day by day. The real test rolls one back, and has no verdict yet on the other. */
export async function seedRollouts(db: Db, admin: Actor): Promise<void> {
  await savePolicy(db, admin, FOLLOWED, { rolloutShare: 0.5, reason: "Sample: try new versions first" });
  const changed = SAMPLE_SKILLS.filter(({ slug }) => slug in CHANGES);
  await importSamples(
    db,
    admin,
    changed.map((skill) => ({ ...skill, added: CHANGES[skill.slug]?.added })),
  );
  await advanceRollouts(db);
  const first = today() - DAYS;
  await db.update(rollouts).set({ startedAt: new Date(first * DAY_MS), dueAt: new Date((first + 14) * DAY_MS) });
  const teams: Actor[] = [];
  for (const name of ["editors", "reviewers", "writers"]) teams.push(await newReporter(db, admin, `Sample ${name}`));
  for (const rollout of await findRollouts(db, undefined)) {
    const [isThis, before] = [eq(rollouts.id, rollout.id), { version: 0, against: 0 }];
    for (let day = first; day < today(); day++) {
      await ingestRecords(db, teams[day % teams.length] as Actor, runsOn(rollout, day, before));
      await aggregate(db);
      await advanceRollouts(db);
      if (only(await findRollouts(db, isThis)).state === "running") continue;
      await db
        .update(rollouts)
        .set({ closedAt: new Date((day + 0.75) * DAY_MS) })
        .where(isThis);
      break;
    }
  }
}
