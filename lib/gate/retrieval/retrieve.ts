import { inArray } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { skillVersions } from "@/db/schema/catalog";
import { together } from "@/db/together";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { today } from "@/lib/common/days";
import { maskSecrets } from "@/lib/common/mask-secrets";
import { type Input, parse, textSchema } from "@/lib/common/parse";
import type { Gate } from "@/lib/core/gate/gate";
import { decide, type Match, type Outcome, type Ranked } from "@/lib/core/gate/rank";
import { displayComposite } from "@/lib/core/quality/quality";
import { deploymentFor } from "../deployments/find-deployment";
import { fractionSchema } from "../deployments/policy-schema";
import { queryDigest, recordCall } from "../query-log/record-calls";
import { currentSnapshot } from "../snapshot/current-snapshot";
import type { KnownSkill } from "../snapshot/snapshot";
import { isDrawn } from "../staging/draw";
import { stagingOf } from "../staging/live-gate";
import { encodeCandidates, searchOfCall } from "./call-matches";
import { callSchema, gateForCall, taskSchema } from "./call-schema";
import { entryOf, matchCacheOf, remember } from "./match-cache";
import { resolveNames } from "./resolve-names";

export const retrieveSchema = callSchema.extend({
  task: taskSchema,
  machine: textSchema(200)
    .nullish()
    .describe("During a rollout, gives the version that this machine is assigned today."),
  candidates: z
    .array(z.object({ id: textSchema(200), relevance: fractionSchema }))
    .max(1000)
    .nullish()
    .describe("Another router's matches, to gate and rank instead of searching."),
});

export interface Retrieved {
  id: string;
  relevance: number;
  /** The composite of the version that is served. */
  quality: number;
  score: number;
  description: string;
  /** That version's digest. */
  version: string;
}

export interface Retrieval {
  outcome: Outcome;
  skills: Retrieved[];
  deployment: string | null;
  /** The threshold that was applied. */
  minQuality: number;
}

/** The skills that an agent gets for a task. The reply never names one that the gate held back. */
export async function retrieve(db: Db, actor: Actor, input: Input<typeof retrieveSchema>): Promise<Retrieval> {
  return (await answerCall(db, actor, input, actor.key !== null)).reply;
}

export async function answerCall(
  db: Db,
  actor: Actor,
  input: Input<typeof retrieveSchema>,
  record: boolean,
): Promise<{ reply: Retrieval; gate: Gate; matches: Match<KnownSkill>[] }> {
  permit(actor, "read");
  const call = parse(retrieveSchema, input);
  const [deployment, snapshot] = await Promise.all([deploymentFor(db, actor, call.deployment), currentSnapshot(db)]);
  const gate = gateForCall(actor, deployment.policy, call, await stagingOf(db, deployment, snapshot));
  const { machine } = call;
  if (machine) gate.isDrawn = (rollout) => isDrawn(rollout, { machine, day: today() });
  const given = call.candidates;
  const keys = given
    ? await resolveNames(
        db,
        snapshot,
        gate,
        given.map(({ id }) => id),
      )
    : [];
  // The search is of the masked text too, so that a replay of what is stored gives what the agent got.
  const past = {
    query: maskSecrets(call.task),
    candidates: given ? encodeCandidates(given.map(({ relevance }, at) => [keys[at] ?? 0, relevance])) : null,
  };
  const search = searchOfCall(snapshot, past);
  const { matches } = search;
  const { outcome, ranked } = decide(gate, matches, snapshot.standInScore);
  const skills = await withVersions(db, ranked);
  if (record && gate.policy.minQuality >= deployment.policy.minQuality) {
    await recordCall(db, deployment.id, { ...past, outcome, day: today() });
    remember(matchCacheOf(snapshot.index), queryDigest(past), entryOf(search));
  }
  return { reply: { outcome, skills, deployment: deployment.name, minQuality: gate.policy.minQuality }, gate, matches };
}

export function toRetrieved(
  { skill, relevance, sum, score }: Ranked,
  text?: { description: string; digest?: string },
): Retrieved {
  return {
    id: skill.id,
    relevance,
    quality: displayComposite(sum),
    score,
    description: text?.description ?? "",
    version: text?.digest ?? "",
  };
}

const textOfVersion = together(
  "version-texts",
  async (db, ids: number[]) => {
    const { id, digest, description } = skillVersions;
    const found = await db
      .select({ id, digest, description })
      .from(skillVersions)
      .where(inArray(id, [...new Set(ids)]));
    return ids.map((wanted) => found.find((version) => version.id === wanted));
  },
  { eager: true },
);

function withVersions(db: Db, ranked: Ranked[]): Promise<Retrieved[]> {
  return Promise.all(ranked.map(async (entry) => toRetrieved(entry, await textOfVersion(db, entry.version.id))));
}
