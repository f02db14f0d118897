import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { arrayOf, chunks } from "@/db/unnest";
import { feedVersion, type Gate, type GateVersion, newestPassing } from "@/lib/core/gate/gate";
import { addListing, type Listing, noListing } from "@/lib/core/gate/listing";
import type { Deployment } from "../deployments/find-deployment";
import { currentSnapshot } from "../snapshot/current-snapshot";
import type { Snapshot } from "../snapshot/snapshot";
import { liveGate } from "../staging/live-gate";
import { feedName } from "./archive";

export interface FeedEntry {
  id: string;
  name: string;
  versionId: number;
}

export interface FeedContents {
  listed: FeedEntry[];
  /** Admitted, but another skill has the name. */
  clashes: (FeedEntry & { winner: string })[];
  /** Admitted versions that wait for a curator's approval. */
  awaiting: FeedEntry[];
  /** Admitted catalog entries, which have nothing to install. */
  withoutFiles: number;
  /** Of `listed`. */
  listing: Listing;
}

const PER_READ = 5000;

export async function feedContents(db: Db, deployment: Deployment): Promise<FeedContents> {
  const snapshot = await currentSnapshot(db);
  return feedOf(db, await liveGate(db, deployment, snapshot), snapshot.skills);
}

/** The feed that a gate makes of these skills. */
export async function feedOf(db: Db, gate: Gate, skills: Snapshot["skills"]): Promise<FeedContents> {
  const offered: FeedEntry[] = [];
  const unapproved: FeedEntry[] = [];
  const lengths = new Map<number, number>();
  let admitted = 0;
  for (const skill of skills) {
    const newest = skill && newestPassing(gate, skill);
    if (!newest) continue;
    admitted++;
    const version = feedVersion(gate, skill);
    const entry = ({ id }: GateVersion): FeedEntry => ({ id: skill.id, name: feedName(skill.id), versionId: id });
    if (version) {
      offered.push(entry(version));
      lengths.set(version.id, version.descriptionLength ?? 0);
    }
    if (gate.policy.feed === "approved" && newest.review !== "approved") unapproved.push(entry(newest));
  }
  const claims = await claimsOf(db, [...offered, ...unapproved]);
  const installable = (entries: FeedEntry[]): FeedEntry[] => entries.filter(({ versionId }) => claims.has(versionId));
  const claim = ({ versionId }: FeedEntry): number => claims.get(versionId) as number;
  const byName = new Map<string, FeedEntry>();
  const clashes: FeedContents["clashes"] = [];
  // The sort is stable, so skills approved together, or never, stay in the order in which they first came.
  for (const entry of installable(offered).sort((a, b) => claim(a) - claim(b))) {
    const winner = byName.get(entry.name);
    if (winner) clashes.push({ ...entry, winner: winner.id });
    else byName.set(entry.name, entry);
  }
  const awaiting = installable(unapproved);
  const listing = noListing();
  for (const { name, versionId } of byName.values())
    addListing(listing, { skills: 1, names: name.length, descriptions: lengths.get(versionId) ?? 0 });
  return {
    listing,
    listed: [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1)),
    clashes,
    awaiting,
    withoutFiles: admitted - new Set([...installable(offered), ...awaiting].map(({ id }) => id)).size,
  };
}

/** For the versions that have files: when any version of the skill was first approved, so an update keeps the name. */
async function claimsOf(db: Db, entries: FeedEntry[]): Promise<Map<number, number>> {
  const claims = new Map<number, number>();
  for (const some of chunks(entries, PER_READ)) {
    const found = await rows<{ id: number; since: number | null }>(
      db,
      sql`select id, (select extract(epoch from min(approved_at))::float8 from skill_versions where skill_id = v.skill_id) as since
          from skill_versions v where has_files and id = any(${arrayOf(
            "int",
            some.map(({ versionId }) => versionId),
          )})`,
    );
    for (const { id, since } of found) claims.set(id, since ?? Number.MAX_SAFE_INTEGER);
  }
  return claims;
}
