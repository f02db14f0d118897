import type { Db } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";

export const SECTION_NAMES = ["alerts", "mend", "waiting", "overlaps", "unused"] as const;
export type SectionName = (typeof SECTION_NAMES)[number];

/** What a line says: its evidence, and the one thing to do about it. */
export interface Said {
  title: string;
  /** Where the title leads. */
  path?: string;
  tag?: string;
  evidence: string[];
  action: { label: string; path: string } | { label: string; retire: string };
}

/** One list of the Today page. Its items are small, and only those on show are described. */
export interface Section<Item = unknown> {
  /** Changes when `items` would, apart from changes of skills, scores, overlaps and the day. */
  edition?(db: Db): Promise<string>;
  /** The most pressing first. `bound` is the deployment that the reader's key is bound to. */
  items(db: Db, bound: string | null): Promise<readonly Item[]>;
  /** Names the item among all sections' items, for as long as it is the same matter. */
  idOf(item: Item): string;
  /** Their authors see the line. */
  skillsOf(item: Item): number[];
  describe(db: Db, actor: Actor, items: Item[]): Promise<Said[]>;
  /** For a dismissed line whose evidence goes stale. */
  returnsAfterDays?: number;
}
