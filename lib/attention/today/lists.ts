import type { Db } from "@/db/connection";
import { revisionCache } from "@/db/revision-cache";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { today } from "@/lib/common/days";
import { ownerOf } from "@/lib/common/skill-id";
import { directory } from "@/lib/leaderboard/directory";
import { OVERLAPS_TOPIC } from "@/lib/overlaps/refresh";
import { alertsSection } from "./alerts-section";
import { mendSection } from "./mend-section";
import { overlapsSection } from "./overlaps-section";
import type { Section, SectionName } from "./section";
import { unusedSection } from "./unused-section";
import { waitingSection } from "./waiting-section";

export const SECTIONS: Record<SectionName, Section> = {
  alerts: alertsSection,
  mend: mendSection,
  waiting: waitingSection,
  overlaps: overlapsSection,
  unused: unusedSection,
};

export interface Listed {
  item: unknown;
  /** For an author, the skill of theirs that the line is about. */
  skillId: number | null;
}

/** A section's lines in order, by the ids that dismissals know them by. */
export type List = ReadonlyMap<string, Listed>;

const lists = revisionCache<List>("today", { topics: ["scores", "skills", OVERLAPS_TOPIC], max: 25 });

async function makeList(db: Db, section: Section, owners: string[] | null, bound: string | null): Promise<List> {
  const items = await section.items(db, bound);
  if (!owners) return new Map(items.map((item) => [section.idOf(item), { item, skillId: null }]));
  const owned = new Set((await directory(db)).filter(({ key }) => owners.includes(ownerOf(key))).map(({ id }) => id));
  const list = new Map<string, Listed>();
  for (const item of items) {
    const skillId = section.skillsOf(item).find((id) => owned.has(id));
    // A pair has two authors, and each dismisses it for themselves.
    if (skillId !== undefined) list.set(`${section.idOf(item)} @${skillId}`, { item, skillId });
  }
  return list;
}

/** All of a section for a curator, and for an author what is about their skills. Kept, so that a page costs only its lines. */
export async function listOf(db: Db, actor: Actor, name: SectionName): Promise<List> {
  permit(actor, "author");
  const [section, owners] = [SECTIONS[name], can(actor, "curate") ? null : actor.owners];
  const bound = actor.key?.deployment ?? null;
  return lists(db, {
    key: JSON.stringify([name, owners, bound, today(), await section.edition?.(db)]),
    load: () => makeList(db, section, owners, bound),
  });
}
