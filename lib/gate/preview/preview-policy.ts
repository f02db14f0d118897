import { z } from "zod";
import type { Db } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { type Input, parse } from "@/lib/common/parse";
import { gateOf } from "@/lib/core/gate/gate";
import { highestSafeThreshold, type Profile, standingAt } from "@/lib/core/gate/profile";
import { compareIds } from "@/lib/core/gate/rank";
import { savedBattery } from "../battery/saved-batteries";
import { changedPolicy } from "../deployments/changed-policy";
import { deploymentFor } from "../deployments/find-deployment";
import { policyChangeSchema } from "../deployments/policy-schema";
import { byCount, type CountedQuery } from "../gaps/cluster-by-topic";
import { currentSnapshot } from "../snapshot/current-snapshot";
import { compare, profileOf } from "./comparison";
import { type Details, previewDetails } from "./preview-details";
import { batteryQueries, lostQueries, pastQueriesOf, replayQueries } from "./replay-queries";
import { type ServedChanges, servedChanges } from "./served-changes";

export const previewSchema = policyChangeSchema.extend({
  battery: z.string().optional().describe("Replay this saved battery instead of the past queries."),
});

export interface Preview extends Details, ServedChanges {
  /** Of the live policy that it is set against. */
  revision: number;
  minQuality: number;
  admitted: number;
  leaving: string[];
  entering: string[];
  queriesLost: CountedQuery[];
  /** Distinct queries: all, those lost, and those that a page's time limit left for its next call. */
  queries: { total: number; lost: number; pending: number };
  highestSafeThreshold: number | null;
  profile: Profile;
}

const ON_A_PAGE = { queries: 50, changes: 1000, milliseconds: 700 };

/** What a change of policy would do. It changes nothing. `forPage` leaves the long lists out and bounds the time. */
export async function previewPolicy(
  db: Db,
  actor: Actor,
  name: string,
  input: Input<typeof previewSchema>,
  forPage = false,
): Promise<Preview> {
  permit(actor, "curate");
  const { battery, ...change } = parse(previewSchema, input);
  const deployment = await deploymentFor(db, actor, name);
  const live = gateOf(deployment.policy);
  const proposed = gateOf(await changedPolicy(db, deployment.policy, change));
  const snapshot = await currentSnapshot(db);
  const source = battery
    ? batteryQueries(await savedBattery(db, deployment, battery))
    : await pastQueriesOf(db, deployment.id);
  const comparison = compare(snapshot, live, proposed);
  const { lost, pending } = await replayQueries(
    snapshot,
    comparison,
    source,
    forPage ? performance.now() + ON_A_PAGE.milliseconds : undefined,
  );
  const listed = forPage ? lost.sort((a, b) => b[1] - a[1]).slice(0, ON_A_PAGE.queries) : lost;
  const profile = profileOf(comparison);
  const ids = (skills: { id: string }[]): string[] => (forPage ? [] : skills.map(({ id }) => id).sort(compareIds));
  return {
    revision: deployment.revision,
    minQuality: proposed.policy.minQuality,
    admitted: standingAt(profile, proposed.threshold).admitted,
    leaving: ids(comparison.leaving),
    entering: ids(comparison.entering),
    queriesLost: (
      await lostQueries(
        source,
        listed.map(([digest]) => digest),
      )
    ).sort(byCount),
    queries: { total: source.counts.length, lost: lost.length, pending },
    highestSafeThreshold: pending > 0 ? null : highestSafeThreshold(profile),
    ...(await previewDetails(db, snapshot, live, comparison)),
    ...(await servedChanges(db, snapshot, live, proposed, forPage ? ON_A_PAGE.changes : undefined)),
    profile,
  };
}
