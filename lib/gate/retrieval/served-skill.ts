import { eq } from "drizzle-orm";
import { type Db, only } from "@/db/connection";
import { skillVersions } from "@/db/schema/catalog";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/common/errors";
import { type Input, parse, textSchema } from "@/lib/common/parse";
import { quote } from "@/lib/common/text";
import { gateOf, servedVersion } from "@/lib/core/gate/gate";
import { type Quality, toQuality } from "@/lib/core/quality/quality";
import { deploymentFor } from "../deployments/find-deployment";
import { currentSnapshot } from "../snapshot/current-snapshot";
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

/** The version of one skill that a deployment serves. A held-back skill is refused just as an unknown one is. */
export async function servedSkill(db: Db, actor: Actor, input: Input<typeof inputSchema>): Promise<ServedSkill> {
  permit(actor, "read");
  const call = parse(inputSchema, input);
  const [deployment, snapshot] = await Promise.all([deploymentFor(db, actor, call.deployment), currentSnapshot(db)]);
  const gate = gateOf(deployment.policy);
  const [key = 0] = await resolveNames(db, snapshot, gate, [call.skill]);
  const skill = snapshot.skills[key];
  const served = skill && servedVersion(gate, skill);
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
