import { type SQL, sql } from "drizzle-orm";
import { type Db, oneRow } from "@/db/connection";
import { KEY_COUNTS_FOR_SKILL } from "@/lib/accounts/trust";
import { foldCase } from "@/lib/common/skill-id";
import { plural } from "@/lib/common/text";
import type { SkillRef } from "@/lib/skills/skill";
import { isTrusted } from "@/lib/trials/trust";

/** Evidence about to pass from one id to another. */
export interface Move {
  from: SkillRef;
  to: Pick<SkillRef, "slug" | "retired">;
  /** Conditions on `executions` and on `trials`, where not all of the skill's move. */
  only?: { runs: SQL; trials: SQL };
}

/** How many of the rows would stop counting, and how many would start, under the new id. */
function recount(
  db: Db,
  { to }: Move,
  table: "executions" | "trials",
  countsNow: SQL,
  which: SQL,
): Promise<{ lost: number; gained: number }> {
  return oneRow(
    db,
    sql`select count(*) filter (where was and not will) as lost, count(*) filter (where will and not was) as gained from (
          select ${countsNow} as was,
            (select ${KEY_COUNTS_FOR_SKILL} from keys, (select ${foldCase(to.slug)}::text as key) skills
             where keys.id = ${sql.raw(table)}.key_id) as will
          from ${sql.raw(table)}
          where key_id in (select id from keys where trusted and scope <> 'all') and ${which}) moving`,
  );
}

/** What a curator might not expect of a rename, a merge or a remap. */
export async function consequencesOf(db: Db, move: Move): Promise<string[]> {
  const { from, to, only = { runs: sql`true`, trials: sql`true` } } = move;
  const runs = await recount(
    db,
    move,
    "executions",
    sql`executions.trusted`,
    sql`skill_id = ${from.id} and ${only.runs}`,
  );
  const trials = await recount(
    db,
    move,
    "trials",
    isTrusted("trials"),
    sql`skill_ids @> array[${from.id}::int] and ${only.trials}`,
  );
  const counted = (side: "lost" | "gained"): string =>
    [runs[side] && plural(runs[side], "run"), trials[side] && plural(trials[side], "trial")]
      .filter(Boolean)
      .join(" and ");
  const [lost, gained] = [counted("lost"), counted("gained")];
  return [
    to.retired &&
      !from.retired &&
      `${to.slug} is retired, so the results of ${from.slug} leave every list with this change.`,
    lost && `${lost} of ${from.slug} stop counting, because the keys that sent them are not trusted for ${to.slug}.`,
    gained && `${gained} of ${from.slug} start counting, because the keys that sent them are trusted for ${to.slug}.`,
  ].filter((warning) => typeof warning === "string" && warning !== "") as string[];
}
