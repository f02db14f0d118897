import { z } from "zod";
import { type Db, isEmbedded } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { FIRST_PAGE } from "@/lib/common/list";
import { type Input, parse } from "@/lib/common/parse";
import { type Gate, gateOf } from "@/lib/core/gate/gate";
import { highestSafeThreshold, type Profile, standingAt } from "@/lib/core/gate/profile";
import { compareIds } from "@/lib/core/gate/rank";
import { savedBattery } from "../battery/saved-batteries";
import { changedPolicy } from "../deployments/changed-policy";
import { deploymentFor } from "../deployments/find-deployment";
import { policyChangeSchema } from "../deployments/policy-schema";
import type { CountedQuery } from "../gaps/cluster-by-topic";
import { currentSnapshot } from "../snapshot/current-snapshot";
import type { Snapshot } from "../snapshot/snapshot";
import { liveGate } from "../staging/live-gate";
import { type AnswerChange, answerChanges } from "./answer-changes";
import { type Comparison, compare, profileOf } from "./comparison";
import { type Details, previewDetails } from "./preview-details";
import { batteryQueries, pastQueriesOf, type QuerySource } from "./query-source";
import { lostQueries, replayQueries } from "./replay-queries";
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
  /** Filled only where `topK` or `rankBy` changes. */
  answerChanges: AnswerChange[];
  /** Distinct queries: all, those lost, those with another answer, and those that a page's time limit left for its next call. */
  queries: { total: number; lost: number; changed: number; pending: number };
  highestSafeThreshold: number | null;
  profile: Profile;
}

const PAGE_MS = 700;

interface Proposal {
  revision: number;
  live: Gate;
  proposed: Gate;
  snapshot: Snapshot;
  source: QuerySource;
  comparison: Comparison;
}

export async function proposalOf(
  db: Db,
  actor: Actor,
  name: string,
  input: Input<typeof previewSchema>,
): Promise<Proposal> {
  permit(actor, "curate");
  const { battery, ...change } = parse(previewSchema, input);
  const deployment = await deploymentFor(db, actor, name);
  const snapshot = await currentSnapshot(db);
  const live = await liveGate(db, deployment, snapshot);
  const proposed = gateOf(await changedPolicy(db, deployment.policy, change), live.staging);
  const source = battery
    ? batteryQueries(await savedBattery(db, deployment, battery))
    : await pastQueriesOf(db, deployment.id);
  return {
    revision: deployment.revision,
    live,
    proposed,
    snapshot,
    source,
    comparison: compare(snapshot, live, proposed),
  };
}

/** What a change of policy would do. It changes nothing. `forPage` gives each list's first page, and bounds the time. */
export async function previewPolicy(
  db: Db,
  actor: Actor,
  name: string,
  input: Input<typeof previewSchema>,
  forPage = false,
): Promise<Preview> {
  const { revision, live, proposed, snapshot, source, comparison } = await proposalOf(db, actor, name, input);
  const page = forPage ? FIRST_PAGE : undefined;
  // PostgreSQL works on the details while this process searches. The embedded database would use up the search's time.
  const reading = previewDetails(db, snapshot, live, comparison, page?.limit);
  if (isEmbedded(db)) await reading;
  const deadline = page && performance.now() + PAGE_MS;
  const [details, { lost, pending }] = await Promise.all([
    reading,
    replayQueries(db, snapshot, comparison, source, deadline),
  ]);
  const answers = await answerChanges(snapshot, live, proposed, source, deadline);
  const { matching: _, ...served } = await servedChanges(db, snapshot, live, proposed, page);
  const profile = profileOf(comparison);
  const ids = (skills: { id: string }[]): string[] => (forPage ? [] : skills.map(({ id }) => id).sort(compareIds));
  return {
    revision,
    minQuality: proposed.policy.minQuality,
    admitted: standingAt(profile, proposed.threshold).admitted,
    leaving: ids(comparison.leaving),
    entering: ids(comparison.entering),
    queriesLost: (await lostQueries(source, lost, page)).rows,
    answerChanges: answers.changes.slice(0, page?.limit),
    queries: {
      total: source.counts.length,
      lost: lost.length,
      changed: answers.changes.length,
      pending: Math.max(pending, answers.pending),
    },
    highestSafeThreshold: pending > 0 ? null : highestSafeThreshold(profile),
    ...details,
    ...served,
    profile,
  };
}
