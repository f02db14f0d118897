import { eq } from "drizzle-orm";
import { type Db, only } from "@/db/connection";
import { skillVersions } from "@/db/schema/catalog";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/common/errors";
import { type Input, parse, textSchema } from "@/lib/common/parse";
import { quote } from "@/lib/common/text";
import { listableVersions, servedVersion } from "@/lib/core/gate/gate";
import type { RunningRollout } from "@/lib/core/gate/staging";
import { type Quality, toQuality } from "@/lib/core/quality/quality";
import { deploymentFor } from "../deployments/find-deployment";
import { currentSnapshot } from "../snapshot/current-snapshot";
import { liveGate } from "../staging/live-gate";
import { callSchema } from "./call-schema";
import { resolveNames } from "./resolve-names";

const inputSchema = callSchema.pick({ deployment: true }).extend({ skill: textSchema(200) });

export interface ServedSkill {
  id: string;
  skillId: number;
  deployment: string;
  versionId: number;
  /** The version's digest. */
  version: string;
  description: string;
  body: string;
  hasFiles: boolean;
  quality: Quality;
}

/** With rollouts on, the id of the version that a caller should get, where that may not be the proven one. */
export type Choose = (skillId: number, running: RunningRollout | undefined) => Promise<number | null | undefined>;

/** The version of one skill that a deployment serves. A held-back skill is refused just as an unknown one is. */
export async function servedSkill(
  db: Db,
  actor: Actor,
  input: Input<typeof inputSchema>,
  choose?: Choose,
): Promise<ServedSkill> {
  permit(actor, "read");
  const call = parse(inputSchema, input);
  const [deployment, snapshot] = await Promise.all([deploymentFor(db, actor, call.deployment), currentSnapshot(db)]);
  const gate = await liveGate(db, deployment, snapshot);
  const [key = 0] = await resolveNames(db, snapshot, gate, [call.skill]);
  const skill = snapshot.skills[key];
  const proven = skill && servedVersion(gate, skill);
  const choices = proven && gate.policy.rolloutShare !== null ? listableVersions(gate, skill) : [];
  const chosen = proven && choices.length > 1 && (await choose?.(key, gate.staging.running.get(proven.id)));
  const served = choices.find(({ id }) => id === chosen) ?? proven;
  if (!skill || !served?.ratings)
    throw new AppError("not_found", `The deployment ${quote(deployment.name)} serves no skill of that name.`);
  const { digest: version, description, body, hasFiles } = skillVersions;
  const text = only(
    await db
      .select({ version, description, body, hasFiles })
      .from(skillVersions)
      .where(eq(skillVersions.id, served.id)),
  );
  return {
    id: skill.id,
    skillId: key,
    deployment: deployment.name,
    versionId: served.id,
    ...text,
    quality: toQuality(served.ratings),
  };
}
