import type { Database } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { peek } from "@/lib/decoding/decode";
import { dump } from "./dump";
import { noteBackup } from "./last-backup";

async function* noted(database: Database): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const piece of dump(database)) {
    bytes += piece.length;
    yield piece;
  }
  await noteBackup(database.db, { bytes, file: null });
}

export async function downloadBackup(database: Database, actor: Actor): Promise<AsyncGenerator<Uint8Array>> {
  permit(actor, "administer");
  await audit(database.db, actor, { action: "instance.backup", subject: "instance" });
  // A failure to start should be an error reply, not a download that breaks off. Gzip's header comes at once.
  return (await peek(noted(database), (head) => head.length > 1)).all;
}
