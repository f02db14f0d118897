import { createHash } from "node:crypto";
import { type ZippableFile, zipSync } from "fflate";
import pLimit from "p-limit";
import { parseDocument } from "yaml";
import { type Db, memoryOf } from "@/db/connection";
import { listVersionFiles, readVersionFiles } from "@/lib/catalog/files";
import { offThread } from "@/lib/common/off-thread";
import { nameOf } from "@/lib/common/skill-id";
import type { SkillFile } from "@/lib/decoding/skills/skill-files";

export interface Archive {
  bytes: Uint8Array<ArrayBuffer>;
  digest: string;
  /** Why the `skills` installer would skip it, if it would. */
  problem: string | null;
}

const INSTALLER_FILES = 1000;
/** A smaller archive is built sooner than a thread would start. Each file counts as some bytes more. */
const SMALL_BYTES = 512 * 1024;
const ENTRY_COST = 2048;

/** Uncompressed, sorted and with one fixed time, so that the same files give the same digest on every machine. */
export function buildArchive(files: SkillFile[]): Archive {
  const main = files.find(({ path }) => path === "SKILL.md") ?? files.find(({ path }) => /^skill\.md$/i.test(path));
  const entries = files
    .map((file): [string, ZippableFile] => [
      file === main ? "SKILL.md" : file.path,
      [file.bytes, { os: 3, attrs: (file.executable ? 0o100755 : 0o100644) * 0x10000 }],
    ])
    .sort(([a], [b]) => (a < b ? -1 : 1));
  // A local time, since a zip stores the clock's reading and no zone.
  const bytes = zipSync(Object.fromEntries(entries), {
    level: 0,
    mtime: new Date(2000, 0, 1, 12),
  }) as Uint8Array<ArrayBuffer>;
  const problem =
    files.length > INSTALLER_FILES
      ? `It has ${files.length} files, and the installer takes ${INSTALLER_FILES} at most.`
      : frontMatterProblem(new TextDecoder().decode(main?.bytes));
  return { bytes, digest: `sha256:${createHash("sha256").update(bytes).digest("hex")}`, problem };
}

export const buildOffThread = offThread({ name: "feed-archive", seconds: 60 }, buildArchive);

/** An installer asks for all its archives at once and skips any that is refused, so large ones take turns here. */
export async function archiveOf(db: Db, versionId: number): Promise<Archive> {
  const size = (await listVersionFiles(db, versionId)).reduce((sum, file) => sum + file.size + ENTRY_COST, 0);
  if (size <= SMALL_BYTES) return buildArchive(await readVersionFiles(db, versionId));
  const inTurn = memoryOf(db, "large-archives", () => pLimit(1));
  return inTurn(async () => buildOffThread(await readVersionFiles(db, versionId)));
}

/** Feed names are flat: 1 to 64 lower-case letters, digits and single hyphens. */
export function feedName(skillId: string): string {
  const name = nameOf(skillId).toLowerCase();
  const plain = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[^a-z0-9]+/g, "-");
  return (
    plain.slice(0, 64).replace(/^-|-$/g, "") || `skill-${createHash("sha256").update(name).digest("hex").slice(0, 8)}`
  );
}

/** Import is lenient about front matter, and the installer is not. */
function frontMatterProblem(text: string): string | null {
  const matter = parseDocument(/^---\r?\n([\s\S]*?)\r?\n---/.exec(text)?.[1] ?? "");
  if (
    matter.errors.length === 0 &&
    typeof matter.get("name") === "string" &&
    typeof matter.get("description") === "string"
  ) {
    return null;
  }
  return "The installer needs SKILL.md to start with valid YAML front matter that has a name and a description.";
}
