import type { z } from "zod";
import { type Db, inSnapshot } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { formatDay, today } from "@/lib/common/days";
import { AppError } from "@/lib/common/errors";
import { figuresOf } from "@/lib/core/score/score";
import { type HistoryDay, historyOf } from "@/lib/runs/history";
import { requireSkill } from "@/lib/skills/find-skill";
import type { History, historyQuerySchema } from "./schemas";

export function toHistoryRow({ day, totals, p90 }: HistoryDay): History["days"][number] {
  const { provisional: _, ...figures } = figuresOf(totals, p90);
  return { day: formatDay(day), ...figures, globalP90: p90 };
}

export async function skillHistory(
  db: Db,
  actor: Actor,
  id: string,
  query: z.output<typeof historyQuerySchema>,
): Promise<History> {
  permit(actor, "read");
  const { from = 0, to = today(), ...filter } = query;
  if (query.from !== undefined && from > to)
    throw new AppError("invalid", `from: ${formatDay(from)} is after ${formatDay(to)}`, { field: "from" });
  const skill = await requireSkill(db, id);
  return { days: (await inSnapshot(db, (tx) => historyOf(tx, skill.id, from, to, filter))).map(toHistoryRow) };
}
