import type { Db } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { skillVersions } from "@/db/schema/catalog";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import type { ServedInstead } from "@/lib/catalog/review/served-instead";
import { selectVersions } from "@/lib/catalog/versions";
import { type Input, parse } from "@/lib/common/parse";
import { type GateVersion, servedVersion } from "@/lib/core/gate/gate";
import { ALL_VERSIONS } from "@/lib/core/gate/policy";
import { passesHardGate } from "@/lib/core/quality/quality";
import { deploymentsFor } from "@/lib/gate/deployments/find-deployment";
import { exceptionSchema } from "@/lib/gate/deployments/policy-schema";
import { addException } from "@/lib/gate/deployments/save-policy";
import { withDigests } from "@/lib/gate/preview/preview-details";
import { currentSnapshot } from "@/lib/gate/snapshot/current-snapshot";
import { liveGate } from "@/lib/gate/staging/live-gate";

function isStopped({ review, ratings, awaitsCurator }: GateVersion): boolean {
  return review === "blocked" || (ratings ? !passesHardGate(ratings) : awaitsCurator);
}

/** For the skills of these versions: where the newest is blocked or zeroed, and an older one is served in its place. */
export async function servedInstead(db: Db, actor: Actor, versionIds: number[]): Promise<ServedInstead> {
  permit(actor, "read");
  const skillIds = new Set(
    (await selectVersions(db, isAny(skillVersions.id, versionIds))).map(({ skillId }) => skillId),
  );
  const snapshot = await currentSnapshot(db);
  const stopped = [...skillIds]
    .flatMap((id) => snapshot.skills[id] ?? [])
    .filter(({ versions: [newest] }) => newest && isStopped(newest));
  if (stopped.length === 0) return [];
  const found: Omit<ServedInstead[number], "version">[] = [];
  for (const deployment of await deploymentsFor(db, actor)) {
    const gate = await liveGate(db, deployment, snapshot);
    for (const skill of stopped) {
      const served = servedVersion(gate, skill);
      if (served) found.push({ deployment: deployment.name, id: skill.id, versionId: served.id });
    }
  }
  return withDigests(db, found);
}

const stopSchema = exceptionSchema.pick({ skill: true, reason: true });

/** Blocks every version of a skill, in each deployment that the actor may change. */
export async function stopSkill(db: Db, actor: Actor, input: Input<typeof stopSchema>): Promise<void> {
  permit(actor, "curate");
  const exception = { ...parse(stopSchema, input), action: "block", version: ALL_VERSIONS } as const;
  for (const { name } of await deploymentsFor(db, actor)) await addException(db, actor, name, exception);
}
