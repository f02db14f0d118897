import { createHash } from "node:crypto";
import { knownMigrations } from "@/db/migrate";

export const migrationDigests = () =>
  knownMigrations().map((statements) => createHash("sha256").update(statements.join("\n")).digest("hex"));
