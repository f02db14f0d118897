import { sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { today } from "@/lib/common/days";

/** Deletes query text past each deployment's retention. The counts by day stay. */
export async function forgetOldQueries(db: Db): Promise<void> {
  await db.execute(sql`
    delete from past_queries using deployments
    where deployments.id = deployment_id and last_day <= ${today()} - retention_days`);
  // They hold no text, but do hold the queries' digests.
  await db.execute(sql`
    delete from saved_matches using deployments where deployments.id = deployment_id and day <= ${today()} - retention_days`);
}
