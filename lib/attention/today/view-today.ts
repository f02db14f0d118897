import { z } from "zod";
import type { Db } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { listQuerySchema } from "@/lib/leaderboard/schemas";
import { dismissedLines } from "./dismissals";
import { listOf, SECTIONS } from "./lists";
import { type Said, SECTION_NAMES, type SectionName } from "./section";

const VIEWS = [...SECTION_NAMES, "dismissed", "closed"] as const;

export const todayQuerySchema = z.object({
  section: z.enum(VIEWS, `must be one of ${VIEWS.join(", ")}`).optional(),
  offset: listQuerySchema.shape.offset,
});

export interface Line extends Said {
  id: string;
}

export interface SectionView {
  name: SectionName;
  /** Without the dismissed. */
  total: number;
  lines: Line[];
  returnsAfterDays?: number;
}

export async function viewToday(
  db: Db,
  actor: Actor,
  { limit, offset = 0 }: { limit: number; offset?: number },
  names: readonly SectionName[] = SECTION_NAMES,
): Promise<SectionView[]> {
  const dismissed = await dismissedLines(db, actor);
  return Promise.all(
    names.map(async (name) => {
      const list = await listOf(db, actor, name);
      const page: [id: string, item: unknown][] = [];
      let skipped = 0;
      for (const [id, { item }] of list) {
        if (page.length === limit) break;
        if (!dismissed.has(id) && skipped++ >= offset) page.push([id, item]);
      }
      const { describe, returnsAfterDays } = SECTIONS[name];
      const said =
        page.length > 0
          ? await describe(
              db,
              actor,
              page.map(([, item]) => item),
            )
          : [];
      return {
        name,
        total: list.size - [...dismissed].filter((id) => list.has(id)).length,
        lines: said.map((line, at) => ({ ...line, id: page[at]?.[0] as string })),
        returnsAfterDays,
      };
    }),
  );
}
