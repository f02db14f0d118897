import type { Db } from "@/db/connection";
import { type ListQuery, pageOf } from "@/lib/common/list";
import { feedVersion, type Gate, type GateVersion, servedVersion } from "@/lib/core/gate/gate";
import { compareIds } from "@/lib/core/gate/rank";
import { feedName } from "../feed/archive";
import { type FeedEntry, feedOf } from "../feed/feed-contents";
import type { KnownSkill, Snapshot } from "../snapshot/snapshot";
import { withDigests } from "./preview-details";

/** One version of one skill. */
export interface Served {
  id: string;
  versionId: number;
  version: string;
  approved: boolean;
}

/** What one name gives now and would give; null for nothing. */
export interface ServedChange {
  /** A skill's id or, in the feed, the name that it installs as. */
  name: string;
  from: Served | null;
  to: Served | null;
}

export interface ServedChanges {
  /** Skills that stay admitted, and would be retrieved in another version. */
  versionChanges: ServedChange[];
  /** Changes of publisher first, then what leaves, changes version and enters. */
  feedChanges: ServedChange[];
  /** These count all of them, where a page is given only the first. */
  counts: Record<"versions" | FeedMove | "unapproved", number>;
}

type Side = Omit<Served, "version"> | null;
type Change = { name: string; from: Side; to: Side };

const FEED_MOVES = ["handedOver", "leaving", "replaced", "entering"] as const;
type FeedMove = (typeof FEED_MOVES)[number];

function moveOf({ from, to }: Change): FeedMove {
  if (!from || !to) return from ? "leaving" : "entering";
  return from.id === to.id ? "replaced" : "handedOver";
}

function sideOf({ id }: KnownSkill, version: GateVersion): Side {
  return { id, versionId: version.id, approved: version.review === "approved" };
}

function changesOfVersion(skills: KnownSkill[], live: Gate, proposed: Gate): Change[] {
  return skills
    .flatMap((skill) => {
      if (skill.versions.length < 2) return [];
      const [from, to] = [servedVersion(live, skill), servedVersion(proposed, skill)];
      return from && to && from !== to ? { name: skill.id, from: sideOf(skill, from), to: sideOf(skill, to) } : [];
    })
    .sort((a, b) => compareIds(a.name, b.name));
}

/** Builds both feeds with the code that serves them, though only for the names that the change can touch. */
async function changesOfFeed(db: Db, skills: KnownSkill[], live: Gate, proposed: Gate): Promise<Change[]> {
  const offered = skills.filter((skill) => feedVersion(live, skill) || feedVersion(proposed, skill));
  const moved = offered.filter((skill) => feedVersion(live, skill) !== feedVersion(proposed, skill));
  if (moved.length === 0) return [];
  const names = new Set(moved.map(({ id }) => feedName(id)));
  const rivals = new Map(offered.filter(({ id }) => names.has(feedName(id))).map((skill) => [skill.id, skill]));
  const sideFor = ({ id, versionId }: FeedEntry): Side => {
    const skill = rivals.get(id) as KnownSkill;
    return sideOf(skill, skill.versions.find((version) => version.id === versionId) as GateVersion);
  };
  const listedBy = async (gate: Gate): Promise<Map<string, Side>> =>
    new Map((await feedOf(db, gate, [...rivals.values()])).listed.map((entry) => [entry.name, sideFor(entry)]));
  const [before, after] = [await listedBy(live), await listedBy(proposed)];
  return [...names]
    .map((name) => ({ name, from: before.get(name) ?? null, to: after.get(name) ?? null }))
    .filter(({ from, to }) => from?.versionId !== to?.versionId)
    .sort((a, b) => FEED_MOVES.indexOf(moveOf(a)) - FEED_MOVES.indexOf(moveOf(b)) || compareIds(a.name, b.name));
}

async function named(db: Db, changes: Change[]): Promise<ServedChange[]> {
  const sides = changes.flatMap(({ from, to }) => [from ?? [], to ?? []].flat());
  const byVersion = new Map((await withDigests(db, sides)).map((side) => [side.versionId, side]));
  const full = (side: Side): Served | null => (side && byVersion.get(side.versionId)) ?? null;
  return changes.map(({ name, from, to }) => ({ name, from: full(from), to: full(to) }));
}

/** What a change of policy does beyond admitting and rejecting skills. Given a `query`, each list holds that page. */
export async function servedChanges(
  db: Db,
  snapshot: Snapshot,
  live: Gate,
  proposed: Gate,
  query: ListQuery = { q: "", offset: 0 },
): Promise<ServedChanges & { matching: Record<"versionChanges" | "feedChanges", number> }> {
  const skills = snapshot.skills.filter((skill) => skill !== undefined);
  const versions = changesOfVersion(skills, live, proposed);
  const feed = await changesOfFeed(db, skills, live, proposed);
  const counts = { versions: versions.length, handedOver: 0, leaving: 0, replaced: 0, entering: 0, unapproved: 0 };
  for (const change of feed) {
    counts[moveOf(change)]++;
    if (change.to?.approved === false) counts.unapproved++;
  }
  const textOf = ({ name, from, to }: Change): string => [name, from?.id, to?.id].join(" ");
  const [versionPage, feedPage] = [pageOf(versions, query, textOf), pageOf(feed, query, textOf)];
  return {
    versionChanges: await named(db, versionPage.rows),
    feedChanges: await named(db, feedPage.rows),
    matching: { versionChanges: versionPage.total, feedChanges: feedPage.total },
    counts,
  };
}
