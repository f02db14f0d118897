import { type StructuredPatchHunk, structuredPatch } from "diff";
import type { Db } from "@/db/connection";
import { decodeText } from "@/lib/decoding/skills/decode-text";
import type { Finding } from "@/lib/quality/evaluator/score";
import { readReport } from "@/lib/quality/ratings/reports";
import { listVersionFiles, readVersionFiles } from "../files";
import type { Version } from "../versions";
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

const MOST_LINES = 4000;
const MOST_BYTES = 500_000;
const MOST_MS = 1000;

export async function compareVersions(db: Db, from: Version, to: Version): Promise<Comparison> {
  const [before, after] = [await sideOf(db, from), await sideOf(db, to)];
  const files: FileChange[] = [];
  const deadline = Date.now() + MOST_MS;
  let room = MOST_LINES;
  for (const path of new Set([...after.files.keys(), ...before.files.keys()])) {
    const [old, now] = [before.files.get(path), after.files.get(path)];
    if (old?.digest === now?.digest) continue;
    const fits = room > 0 && Date.now() < deadline && (old?.size ?? 0) + (now?.size ?? 0) <= MOST_BYTES;
    const [oldText, newText] = fits ? [old ? await old.text() : "", now ? await now.text() : ""] : [];
    const hunks =
      oldText === undefined || newText === undefined
        ? undefined
        : structuredPatch(path, path, oldText, newText, "", "", { context: 3, timeout: 200 })?.hunks;
    room -= hunks?.reduce((sum, { lines }) => sum + lines.length, 0) ?? 0;
    files.push({
      path,
      change: old && now ? "changed" : now ? "added" : "removed",
      hunks: (room >= 0 && hunks) || null,
    });
  }
  const onlyIn = (these: Finding[], those: Finding[]): Finding[] =>
    these.filter(({ fingerprint }) => !those.some((other) => other.fingerprint === fingerprint));
  return {
    files,
    mended: onlyIn(before.findings, after.findings),
    introduced: onlyIn(after.findings, before.findings),
  };
}

interface Side {
  files: Map<string, { digest: string; size: number; text(): Promise<string | undefined> }>;
  findings: Finding[];
}

async function sideOf(db: Db, version: Version): Promise<Side> {
  const files: Side["files"] = new Map();
  for (const { path, digest, size } of await listVersionFiles(db, version.id)) {
    const text = async (): Promise<string | undefined> => {
      const [file] = await readVersionFiles(db, version.id, path);
      return file && decodeText(file.bytes)?.text;
    };
    files.set(path, { digest, size, text });
  }
  if (!version.hasFiles)
    files.set("Catalog entry", { digest: version.digest, size: 0, text: () => entryText(db, version.id) });
  return { files, findings: (await readReport(db, version.id))?.findings ?? [] };
}
