import type { ImportReply } from "@/lib/catalog/importing/incoming";
import { packParcel } from "@/lib/catalog/importing/parcel";
import { limit } from "@/lib/common/settings/limits";
import { entriesOf, readCatalog } from "@/lib/decoding/skills/catalog-json";
import type { FileTree } from "@/lib/decoding/skills/file-tree";
import { countSkills, type FoundSkill, findSkills } from "@/lib/decoding/skills/find-skills";
import { noSkillsIn } from "@/lib/decoding/skills/open-path";
import type { Naming } from "@/lib/decoding/skills/skill-names";

/** One request of an import. */
export interface Part {
  body: Uint8Array | string;
  contentType: string;
  progress: string;
  /** Turns a place within the part into one within the whole. */
  locate?: (path: string) => string;
}

/** Filled in as the parts are made. */
export interface Reading extends Pick<ImportReply, "rejected" | "warnings"> {
  /** Of refused skills too: a skill that broke upstream has not gone. */
  ids: string[];
}

const partBytes = (): number => Math.min(2 ** 22, limit("requestBytes") / 2);
const partRecords = (): number => Math.min(10_000, limit("requestRecords"));
const MOST_FOLDERS = 100;

export async function* partsOfTree(
  tree: FileTree,
  naming: Naming,
  prefix: string,
  place: string,
  reading: Reading,
): AsyncGenerator<Part> {
  const total = countSkills(tree);
  if (total === 0) throw noSkillsIn(place);
  reading.warnings.push(...tree.skipped.slice(0, 1000));
  let skills: FoundSkill[] = [];
  let [bytes, files] = [0, 0];
  const part = (): Part => ({
    body: packParcel(skills),
    contentType: "application/zip",
    progress: `${reading.ids.length} of ${Math.max(total, reading.ids.length)}`,
  });
  for await (const found of findSkills(tree, naming)) {
    const path = `${prefix}${found.path}`.replace(/\/$/, "");
    if ("refused" in found) reading.rejected.push({ skill: found.id, path, message: found.refused });
    else {
      const size = found.files.reduce((sum, file) => sum + file.bytes.length + 2 * file.path.length + 200, 0);
      if (
        skills.length > 0 &&
        (skills.length >= MOST_FOLDERS || bytes + size > partBytes() || files + found.files.length >= partRecords())
      ) {
        yield part();
        [skills, bytes, files] = [[], 0, 0];
      }
      for (const message of found.warnings) reading.warnings.push({ skill: found.id, path, message });
      skills.push({ ...found, path });
      bytes += size;
      files += found.files.length;
    }
    reading.ids.push(found.id);
  }
  if (skills.length > 0) yield part();
}

export function* partsOfCatalog(catalog: unknown, naming: Naming, reading: Reading): Generator<Part> {
  const entries = entriesOf(catalog);
  let taken: { path: string; json: string }[] = [];
  let bytes = 0;
  const part = (held = taken): Part => ({
    body: `{"skills":[${held.map(({ json }) => json).join(",")}]}`,
    contentType: "application/json",
    progress: `${reading.ids.length} of ${entries.length}`,
    locate: (path) => held[indexIn(path)]?.path ?? path,
  });
  for (const entry of readCatalog(catalog, naming)) {
    if ("refused" in entry) reading.rejected.push({ skill: entry.id, path: entry.path, message: entry.refused });
    else {
      const json = JSON.stringify(entries[indexIn(entry.path)]);
      taken.push({ path: entry.path, json });
      bytes += Buffer.byteLength(json);
    }
    if (entry.id) reading.ids.push(entry.id.includes("/") ? entry.id : `${naming.owner ?? "local"}/${entry.id}`);
    if (taken.length >= partRecords() || bytes >= partBytes()) {
      yield part();
      [taken, bytes] = [[], 0];
    }
  }
  if (taken.length > 0) yield part();
}

const indexIn = (path: string): number => Number(/\d+/.exec(path)?.[0]);
