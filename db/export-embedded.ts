import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { giveWay } from "@/lib/common/give-way";
import { offThread, threads } from "@/lib/common/off-thread";
import type { ExportedPiece } from "./connection";
import { copyCluster } from "./copy-cluster";
import type { Engine } from "./embedded-engine";

/** Within the cluster's folder, the only part of the disk that PGlite sees. */
export const SPOOL = "export";
const PIECE_BYTES = 1024 * 1024;
/** Up to this size, writing the tables out holds requests for less time than a page takes. */
const SMALL_BYTES = 32 * 1024 * 1024;

/** Writes each table to a file, in one statement. */
async function spool(client: Engine, targets: string[], names: string[]): Promise<void> {
  await client.exec(targets.map((target, index) => `copy ${target} to '${names[index]}';`).join("\n"));
}

async function spoolFolder(client: Engine): Promise<string> {
  const { rows } = await client.query<{ data_directory: string }>("show data_directory");
  const folder = `${rows[0]?.data_directory}/${SPOOL}`;
  if (!client.Module.FS.analyzePath(folder).exists) client.Module.FS.mkdir(folder);
  return folder;
}

/**
 * PGlite has one connection, so a snapshot held open would stall every request until the slowest reader was done.
 * The tables go to files in one step instead, and are read from there while requests go on.
 */
async function* exportDirectly(client: Engine, targets: string[]): AsyncGenerator<ExportedPiece> {
  const { FS } = client.Module;
  const folder = await spoolFolder(client);
  const files = targets.map(() => `${folder}/${randomUUID()}`);
  try {
    await spool(client, targets, files);
    for (const [index, name] of files.entries()) {
      const file = FS.open(name, "r");
      try {
        for (;;) {
          const bytes = Buffer.allocUnsafe(PIECE_BYTES);
          const length = FS.read(file, bytes, 0, bytes.length);
          if (length === 0) break;
          yield { index, bytes: bytes.subarray(0, length) };
          await giveWay();
        }
      } finally {
        FS.close(file);
      }
    }
  } finally {
    for (const name of files) if (FS.analyzePath(name).exists) FS.unlink(name);
  }
}

export const spoolCopy = offThread(
  { name: "export", seconds: 3600 },
  async ({ copy, targets }: { copy: string; targets: string[] }): Promise<void> => {
    const client = await PGlite.create(copy);
    try {
      await client.exec("set time zone 'UTC'");
      const folder = await spoolFolder(client);
      await spool(
        client,
        targets,
        targets.map((_, index) => `${folder}/${index}`),
      );
    } finally {
      await client.close();
    }
  },
);

/** Copying the cluster's files is far quicker than writing its tables out, which a thread then does from the copy. */
export async function* exportFromCopy(
  client: Engine,
  folder: string,
  targets: string[],
): AsyncGenerator<ExportedPiece> {
  const copy = path.join(folder, SPOOL, randomUUID());
  try {
    await mkdir(copy, { recursive: true, mode: 0o700 });
    await copyCluster(client, folder, copy, SPOOL);
    await spoolCopy({ copy, targets });
    for (const index of targets.keys()) {
      const file = createReadStream(path.join(copy, SPOOL, String(index)), { highWaterMark: 4 * PIECE_BYTES });
      for await (const bytes of file) yield { index, bytes };
    }
  } finally {
    await rm(copy, { recursive: true, force: true });
  }
}

/** `folder` is the cluster's, unless that is in memory. */
export async function* exportEmbedded(
  client: Engine,
  folder: string | undefined,
  targets: string[],
): AsyncGenerator<ExportedPiece> {
  const { rows } = await client.query<{ size: number }>("select pg_database_size(current_database())::float8 as size");
  const holdsUpOthers = threads.run && Number(rows[0]?.size) > SMALL_BYTES;
  yield* folder && holdsUpOthers ? exportFromCopy(client, folder, targets) : exportDirectly(client, targets);
}
