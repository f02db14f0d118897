import { and, eq, sql } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { revisionCache } from "@/db/revision-cache";
import { readRevision } from "@/db/revisions";
import { skillVersions } from "@/db/schema/catalog";
import { machines } from "@/db/schema/machines";
import { together } from "@/db/together";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { type Day, today } from "@/lib/common/days";
import { sha256 } from "@/lib/common/digest";
import { flagSchema, type Input, parse, textSchema } from "@/lib/common/parse";
import type { Gate } from "@/lib/core/gate/gate";
import type { RunningRollout } from "@/lib/core/gate/staging";
import { type Deployment, deploymentFor } from "@/lib/gate/deployments/find-deployment";
import { type FeedEntry, feedOf } from "@/lib/gate/feed/feed-contents";
import { type Packaged, packaged } from "@/lib/gate/feed/packaged";
import { currentSnapshot } from "@/lib/gate/snapshot/current-snapshot";
import { isDrawn } from "@/lib/gate/staging/draw";
import { liveGate } from "@/lib/gate/staging/live-gate";
import type { Assignment } from "./schemas";

export const assignmentQuerySchema = z.object({
  machine: textSchema(200).optional(),
  dryRun: flagSchema.optional().describe("Do not note that the machine called."),
});

export type Assigned = Assignment["skills"][number];

export interface Edition {
  assignment: Assignment;
  /** Changes whenever the assignment does, or the verdict on any skill may have. */
  etag: string;
  isUnreported?: boolean;
}

/** The proven versions, and what a machine gets in the place of one when a rollout draws it. */
type Common = Edition & { tried: { rollout: RunningRollout; skill: Assigned }[] };

const editions = revisionCache<Common>("assignments", { topics: ["skills"], max: 50 });

const etagOf = (parts: unknown[]): string => `"${sha256(JSON.stringify(parts)).slice(0, 32)}"`;

/** What the machines of a deployment have in common. Its cost does not grow with their number. */
export async function assignmentOf(db: Db, deployment: Deployment): Promise<Common> {
  const { id, name, revision, policy, stagingRevision } = deployment;
  const scores = policy.minExecutionScore !== null && (await currentSnapshot(db)).scoresEdition;
  const key = JSON.stringify([id, name, revision, policy, scores]);
  const assigned = ({ id, name: as, version, versionId, digest }: Packaged): Assigned => ({
    id,
    name: as,
    version,
    url: `/d/${name}/archives/${versionId}.zip`,
    digest,
  });
  return editions(db, {
    key: `${key} ${stagingRevision}`,
    async load() {
      const catalog = await readRevision(db, "skills");
      const snapshot = await currentSnapshot(db);
      const gate = await liveGate(db, deployment, snapshot);
      const { listed } = await feedOf(db, gate, snapshot.skills);
      const skills = (await packaged(db, listed)).map(assigned);
      const tried = (await packaged(db, await triedEntries(db, gate, listed))).map((entry) => ({
        rollout: entry.rollout,
        skill: assigned(entry),
      }));
      const { enforce, unknownSkills, suggestions } = policy;
      const assignment = { deployment: name, revision, enforce, unknownSkills, suggestions, skills };
      return { assignment, tried, etag: etagOf([key, catalog, gate.staging.edition, skills]) };
    },
  });
}

/** The versions being tried against those that the feed lists. One from a catalog entry has nothing to install. */
async function triedEntries(
  db: Db,
  { staging }: Gate,
  listed: FeedEntry[],
): Promise<(FeedEntry & { rollout: RunningRollout })[]> {
  const entries = listed.flatMap((entry) => {
    const rollout = staging.running.get(entry.versionId);
    return rollout ? { ...entry, versionId: rollout.versionId, rollout } : [];
  });
  if (entries.length === 0) return [];
  const withFiles = await db
    .select({ id: skillVersions.id })
    .from(skillVersions)
    .where(
      and(
        eq(skillVersions.hasFiles, true),
        isAny(
          skillVersions.id,
          entries.map(({ versionId }) => versionId),
        ),
      ),
    );
  const installable = new Set(withFiles.map(({ id }) => id));
  return entries.filter(({ versionId }) => installable.has(versionId));
}

/** The new versions that a machine gets on one day, by the name that each installs as. */
export function drawnFor({ tried }: Common, machine: string, day: Day): Map<string, Assigned> {
  return new Map(
    tried.flatMap(({ rollout, skill }) => (isDrawn(rollout, { machine, day }) ? [[skill.name, skill]] : [])),
  );
}

function editionFor(common: Common, machine: string | undefined): Edition {
  const { assignment, etag } = common;
  const drawn = machine ? drawnFor(common, machine, today()) : undefined;
  if (!drawn?.size) return { assignment, etag };
  return {
    assignment: { ...assignment, skills: assignment.skills.map((skill) => drawn.get(skill.name) ?? skill) },
    etag: etagOf([etag, ...drawn.keys()]),
  };
}

const machineById = together("machines", async (db, ids: string[]) => {
  const { id, own, deploymentId, lastSeenAt } = machines;
  const found = await db
    .select({ id, own, deploymentId, isRecent: sql<boolean>`${lastSeenAt} >= now() - interval '1 minute'` })
    .from(machines)
    .where(isAny(id, ids));
  return ids.map((wanted) => found.find((machine) => machine.id === wanted));
});

/** Also notes that the machine was heard from, though at most once a minute. */
export async function assignmentFor(
  db: Db,
  actor: Actor,
  name: string,
  input: Input<typeof assignmentQuerySchema>,
): Promise<Edition> {
  permit(actor, "report");
  const [{ machine, dryRun }, deployment] = [parse(assignmentQuerySchema, input), await deploymentFor(db, actor, name)];
  const known = machine ? await machineById(db, machine) : undefined;
  const isNoted = known?.isRecent && known.deploymentId === deployment.id;
  let isUnreported = known?.own === null;
  if (machine && actor.key && !dryRun && !isNoted) {
    isUnreported ||= !known;
    const seen = { deploymentId: deployment.id, lastSeenAt: sql`now()` };
    const isNews = sql`${machines.keyId} = ${actor.key.id} and (${machines.deploymentId} is distinct from ${deployment.id} or ${machines.lastSeenAt} < now() - interval '1 minute')`;
    await db
      .insert(machines)
      .values({ id: machine, keyId: actor.key.id, agent: "unknown", ...seen })
      .onConflictDoUpdate({ target: machines.id, set: seen, setWhere: isNews });
  }
  const edition = editionFor(await assignmentOf(db, deployment), machine);
  // A machine that has been forgotten, or has never said what it has, must not be told that nothing has changed.
  return isUnreported ? { ...edition, isUnreported } : edition;
}
