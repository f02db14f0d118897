import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { revisionCache } from "@/db/revision-cache";
import { readRevision } from "@/db/revisions";
import { machines } from "@/db/schema/machines";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { sha256 } from "@/lib/common/digest";
import { type Input, parse, textSchema } from "@/lib/common/parse";
import { type Deployment, deploymentFor } from "@/lib/gate/deployments/find-deployment";
import { feedContents } from "@/lib/gate/feed/feed-contents";
import { packaged } from "@/lib/gate/feed/packaged";
import { currentSnapshot } from "@/lib/gate/snapshot/current-snapshot";
import type { Assignment } from "./schemas";

export const assignmentQuerySchema = z.object({ machine: textSchema(200).optional() });

export interface Edition {
  assignment: Assignment;
  /** Changes whenever the assignment does, or the verdict on any skill may have. */
  etag: string;
  isUnreported?: boolean;
}

const editions = revisionCache<Edition>("assignments", { topics: ["skills"], max: 50 });

/** What every machine of a deployment should have. Its cost does not grow with the number of machines. */
export async function assignmentOf(db: Db, deployment: Deployment): Promise<Edition> {
  const { id, name, revision, policy } = deployment;
  const scores = policy.minExecutionScore !== null && (await currentSnapshot(db)).scoresEdition;
  const key = JSON.stringify([id, name, revision, policy, scores]);
  return editions(db, {
    key,
    async load() {
      const catalog = await readRevision(db, "skills");
      const entries = await packaged(db, (await feedContents(db, deployment)).listed);
      const skills = entries.map(({ id, name: as, version, versionId, digest }) => ({
        id,
        name: as,
        version,
        url: `/d/${name}/archives/${versionId}.zip`,
        digest,
      }));
      const { enforce, unknownSkills, suggestions } = policy;
      const assignment = { deployment: name, revision, enforce, unknownSkills, suggestions, skills };
      return { assignment, etag: `"${sha256(JSON.stringify([key, catalog, skills])).slice(0, 32)}"` };
    },
  });
}

/** Also notes that the machine was heard from, though at most once a minute. */
export async function assignmentFor(
  db: Db,
  actor: Actor,
  name: string,
  input: Input<typeof assignmentQuerySchema>,
): Promise<Edition> {
  permit(actor, "report");
  const [{ machine }, deployment] = [parse(assignmentQuerySchema, input), await deploymentFor(db, actor, name)];
  if (machine && actor.key) {
    const seen = { deploymentId: deployment.id, lastSeenAt: sql`now()` };
    const isNews = sql`${machines.keyId} = ${actor.key.id} and (${machines.deploymentId} is distinct from ${deployment.id} or ${machines.lastSeenAt} < now() - interval '1 minute')`;
    await db
      .insert(machines)
      .values({ id: machine, keyId: actor.key.id, agent: "unknown", ...seen })
      .onConflictDoUpdate({ target: machines.id, set: seen, setWhere: isNews });
  }
  const edition = await assignmentOf(db, deployment);
  // A machine that has been forgotten, or has never said what it has, must not be told that nothing has changed.
  const [known] = machine ? await db.select({ own: machines.own }).from(machines).where(eq(machines.id, machine)) : [];
  return known?.own === null ? { ...edition, isUnreported: true } : edition;
}
