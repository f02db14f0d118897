import type { Readable } from "node:stream";
import type { ExportedPiece } from "./connection";
import { postgresClient } from "./postgres-client";

/** On a connection of its own, which can be dropped if the reader gives up halfway through a table. */
export async function* exportPostgres(url: string, targets: string[]): AsyncGenerator<ExportedPiece> {
  let table: Readable | undefined;
  let lost: Error | undefined;
  const client = postgresClient(url, "backup", {
    max: 1,
    max_lifetime: null,
    // The client would connect again by itself, outside the snapshot.
    onclose() {
      lost = Object.assign(new Error("The database closed the connection."), { code: "CONNECTION_CLOSED" });
      table?.on("error", () => {}).destroy(lost);
    },
  });
  try {
    await client.unsafe("begin isolation level repeatable read read only");
    for (const [index, target] of targets.entries()) {
      table = await client.unsafe(`copy ${target} to stdout`).readable();
      for await (const bytes of table) yield { index, bytes };
      if (lost) throw lost;
    }
  } finally {
    await client.end({ timeout: 0 });
  }
}
