import { and, eq, isNull } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { skillVersions } from "@/db/schema/catalog";
import { skills } from "@/db/schema/skills";
import { explainHold } from "@/lib/core/gate/explain";
import { gateOf } from "@/lib/core/gate/gate";
import type { Policy } from "@/lib/core/gate/policy";
import type { Deployment } from "@/lib/gate/deployments/find-deployment";
import { currentSnapshot } from "@/lib/gate/snapshot/current-snapshot";
import { stagingOf } from "@/lib/gate/staging/live-gate";
import type { Verdict } from "./schemas";

const RETIRED = { rule: "retired", message: "It has been retired" };

/** Where the same files stand under several ids, a curator's block of one holds them all back. Otherwise one that passes lets them in. */
function weight({ held }: Verdict): number {
  return !held ? 1 : ["blocked", "exception", "hard_gate"].includes(held.rule) ? 2 : 0;
}

/** What a policy, with a deployment's rollbacks, says of installed skills, by their digests. One that the catalog lacks has no verdict. */
export async function verdictsOn(
  db: Db,
  policy: Policy,
  digests: string[],
  deployment?: Deployment,
): Promise<Map<string, Verdict>> {
  const snapshot = await currentSnapshot(db);
  const gate = gateOf(policy, deployment && (await stagingOf(db, deployment, snapshot)));
  const found = await db
    .select({ digest: skillVersions.digest, versionId: skillVersions.id, key: skills.id, skill: skills.slug })
    .from(skillVersions)
    .innerJoin(skills, eq(skills.id, skillVersions.skillId))
    .where(and(isAny(skillVersions.digest, [...new Set(digests)]), isNull(skills.mergedInto)))
    .orderBy(skills.id);
  const verdicts = new Map<string, Verdict>();
  for (const { digest, versionId, key, skill } of found) {
    const known = snapshot.skills[key];
    const version = known?.versions.find(({ id }) => id === versionId);
    const hold = known && version ? explainHold(gate, known, version) : RETIRED;
    const [verdict, rival] = [
      { digest, skill, held: hold && { rule: hold.rule, message: hold.message } },
      verdicts.get(digest),
    ];
    if (!rival || weight(verdict) > weight(rival)) verdicts.set(digest, verdict);
  }
  return verdicts;
}

export function isHeld(policy: Policy, verdict: Verdict | undefined): boolean {
  return verdict ? verdict.held !== null : policy.unknownSkills === "block";
}
