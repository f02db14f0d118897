import type { Db } from "@/db/connection";
import { signIn } from "@/lib/accounts/sign-in/sessions";
import { parseDay } from "@/lib/common/days";
import { credentialsOf } from "@/lib/demo/sample-people";

// Kept backups are read by these names, so none may change.
export const SKILL = "sample/invoice-summary";
export const AS_OF = "2026-12-01";
export const DAY = parseDay(AS_OF) as number;
export const ORIGIN = "http://localhost:3000";

export async function signInAsCurator(db: Db) {
  return signIn(db, new Headers({ host: new URL(ORIGIN).host }), await credentialsOf(db, "curator"));
}
