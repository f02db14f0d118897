import { eq, inArray } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { skillVersions } from "@/db/schema/catalog";
import { versionArchives } from "@/db/schema/gate";
import { chunks } from "@/db/unnest";
import { giveWay } from "@/lib/common/give-way";
import { archiveOf } from "./archive";
import type { FeedEntry } from "./feed-contents";

export interface Packaged extends FeedEntry {
  description: string;
  /** The version's digest, and its archive's. */
  version: string;
  digest: string;
  problem: string | null;
}

/** Each version's archive is built once to learn its digest. */
export async function packaged<Entry extends FeedEntry>(db: Db, entries: Entry[]): Promise<(Entry & Packaged)[]> {
  const all: (Entry & Packaged)[] = [];
  for (const some of chunks(entries, 1000)) {
    const byId = new Map(some.map((entry) => [entry.versionId, entry]));
    const { id, description, digest: version } = skillVersions;
    const found = await db
      .select({ id, description, version, digest: versionArchives.digest, problem: versionArchives.problem })
      .from(skillVersions)
      .leftJoin(versionArchives, eq(versionArchives.versionId, id))
      .where(inArray(id, [...byId.keys()]));
    const packed = new Map<number, Omit<Packaged, keyof FeedEntry>>();
    for (const { id, digest, problem, ...text } of found) {
      packed.set(id, { ...text, ...(digest ? { digest, problem } : await measure(db, id)) });
    }
    for (const entry of some) all.push({ ...entry, ...(packed.get(entry.versionId) as Packaged) });
  }
  return all;
}

async function measure(db: Db, versionId: number): Promise<{ digest: string; problem: string | null }> {
  const { digest, problem } = await archiveOf(db, versionId);
  await db.insert(versionArchives).values({ versionId, digest, problem }).onConflictDoNothing();
  await giveWay();
  return { digest, problem };
}
