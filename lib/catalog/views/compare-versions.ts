import type { StructuredPatchHunk } from "diff";
import type { Db } from "@/db/connection";
import { giveWay } from "@/lib/common/give-way";
import type { Finding } from "@/lib/quality/evaluator/score";
import { readReport } from "@/lib/quality/ratings/reports";
import { listVersionFiles, readVersionFiles } from "../files";
import type { Version } from "../versions";
import { diffFiles } from "./diff-files";
import { entryText } from "./entry-text";

export interface FileChange {
  path: string;
  change: "added" | "removed" | "changed";
  /** Null where the file is binary, or the page has no room or time left for it. */
  hunks: StructuredPatchHunk[] | null;
}

export interface Comparison {
  files: FileChange[];
  mended: Finding[];
  introduced: Finding[];
}

const MOST = { files: 200, pairBytes: 500_000, bytes: 4_000_000 };
const NOTHING = new Uint8Array();

export async function compareVersions(db: Db, from: Version, to: Version): Promise<Comparison> {
  const [before, after] = [await sideOf(db, from), await sideOf(db, to)];
  const files: FileChange[] = [];
  const compared = new Map<FileChange, [Uint8Array, Uint8Array]>();
  let room = MOST.bytes;
  for (const path of new Set([...after.files.keys(), ...before.files.keys()])) {
    const [old, now] = [before.files.get(path), after.files.get(path)];
    if (old?.digest === now?.digest) continue;
    const file: FileChange = { path, change: old && now ? "changed" : now ? "added" : "removed", hunks: null };
    files.push(file);
    const size = (old?.size ?? 0) + (now?.size ?? 0);
    if (size > Math.min(room, MOST.pairBytes) || compared.size >= MOST.files) continue;
    room -= size;
    compared.set(file, [(await old?.read()) ?? NOTHING, (await now?.read()) ?? NOTHING]);
    await giveWay();
  }
  const hunks = await diffFiles([...compared.values()]);
  for (const [at, file] of [...compared.keys()].entries()) file.hunks = hunks[at] ?? null;
  const onlyIn = (these: Finding[], those: Finding[]): Finding[] =>
    these.filter(({ fingerprint }) => !those.some((other) => other.fingerprint === fingerprint));
  return {
    files,
    mended: onlyIn(before.findings, after.findings),
    introduced: onlyIn(after.findings, before.findings),
  };
}

interface Side {
  files: Map<string, { digest: string; size: number; read(): Promise<Uint8Array | undefined> }>;
  findings: Finding[];
}

async function sideOf(db: Db, version: Version): Promise<Side> {
  const files: Side["files"] = new Map();
  for (const { path, digest, size } of await listVersionFiles(db, version.id)) {
    files.set(path, { digest, size, read: async () => (await readVersionFiles(db, version.id, path))[0]?.bytes });
  }
  if (!version.hasFiles) {
    const bytes = Buffer.from(await entryText(db, version.id));
    files.set("Catalog entry", { digest: version.digest, size: bytes.length, read: async () => bytes });
  }
  return { files, findings: (await readReport(db, version.id))?.findings ?? [] };
}
