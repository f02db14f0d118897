import { and, eq, ne } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { verifications } from "@/db/schema/accounts";

/** Cancels the reset links for a person's id, or those that somebody issued. */
export async function dropResetLinks(db: Db, which: { for: string; except?: string } | { by: string }): Promise<void> {
  await db
    .delete(verifications)
    .where(
      "by" in which
        ? eq(verifications.createdBy, which.by)
        : and(eq(verifications.value, which.for), ne(verifications.id, which.except ?? "")),
    );
}
