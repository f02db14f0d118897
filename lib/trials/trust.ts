import { type SQL, sql } from "drizzle-orm";
import { KEY_COUNTS_FOR_SKILL } from "@/lib/accounts/trust";

/** A trial or task counts when its key is trusted for every one of its skills. */
export function isTrusted(table: "trials" | "evaluation_tasks"): SQL {
  const row = sql.raw(table);
  // The first test is one hash lookup, and settles nearly every row.
  return sql`(${row}.key_id in (select id from keys where trusted and scope = 'all')
    or not exists (select from keys join skills on skills.id = any(${row}.skill_ids)
                   where keys.id = ${row}.key_id and not ${KEY_COUNTS_FOR_SKILL}))`;
}

/** A condition on `skills`. */
export const hasTrustedTrials: SQL = sql`exists (
  select from trials where trials.skill_ids @> array[skills.id] and ${isTrusted("trials")})`;
