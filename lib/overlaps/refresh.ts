import { and, gt, not, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { type Db, rows } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { revisionCache } from "@/db/revision-cache";
import { bumpRevision } from "@/db/revisions";
import { skillVersions } from "@/db/schema/catalog";
import { overlapSketches as sketches } from "@/db/schema/overlaps";
import { chunks, unnest } from "@/db/unnest";
import { giveWay } from "@/lib/common/give-way";
import { BODY_CHARS } from "@/lib/search/document";
import { readTexts, TEXTS_PER_READ } from "@/lib/search/make-documents";
import { IS_SHOWN } from "@/lib/skills/skill";
import { OverlapFinder, settle } from "./likeness/finder";
import { phrasesOf } from "./likeness/measure";
import { packSketch, type Sketch, sketchOf, unpackSketch } from "./likeness/sketch";

export const OVERLAPS_TOPIC = "overlaps";

/** Each batch reads every sketch once, and holds about 120 buckets a skill. */
const SKILLS_PER_BATCH = 10_000;
const SKETCHES_PER_READ = 2000;
const SKILLS_PER_WRITE = 100;
const PHRASES_KEPT = 5_000_000;

/** A condition on `skills`: it is listed with a text, and that text has no sketch. */
export const LACKS_SKETCH = sql`${IS_SHOWN} and latest_version_id is distinct from
  (select version_id from overlap_sketches where skill_id = skills.id) and latest_version_id is not null`;

async function dropOutdated(db: Db): Promise<void> {
  await db.execute(sql`
    with outdated as (
      delete from overlap_sketches using skills
      where skills.id = skill_id and (not ${IS_SHOWN} or latest_version_id is distinct from version_id) returning skill_id)
    delete from overlap_pairs
    where first_id = any(array(select skill_id from outdated)) or second_id = any(array(select skill_id from outdated))`);
}

async function storeSketches(db: Db, signal?: AbortSignal): Promise<void> {
  const due = await rows<{ id: number }>(db, sql`select id from skills where ${LACKS_SKETCH} order by id`);
  for (const some of chunks(
    due.map(({ id }) => id),
    TEXTS_PER_READ,
  )) {
    signal?.throwIfAborted();
    const made: { id: number; versionId: number; packed: string }[] = [];
    for (const { id, versionId, ...text } of await readTexts(db, some)) {
      made.push({ id, versionId, packed: packSketch(sketchOf(text)).toString("base64") });
      await giveWay();
    }
    await db.execute(sql`
      insert into overlap_sketches (skill_id, version_id, compared, sketch)
      select skill_id, version_id, false, decode(sketch, 'base64') from ${unnest(made, {
        skill_id: ["int", (one) => one.id],
        version_id: ["int", (one) => one.versionId],
        sketch: ["text", (one) => one.packed],
      })}
      on conflict (skill_id) do update set version_id = excluded.version_id, compared = false, sketch = excluded.sketch`);
    await giveWay({ toPages: true });
  }
}

interface Stored {
  id: number;
  versionId: number;
  sketch: Sketch;
}

async function* storedSketches(db: Db, { uncompared = false } = {}): AsyncGenerator<Stored[]> {
  for (let after = 0, more = true; more; ) {
    const page = await db
      .select({ id: sketches.skillId, versionId: sketches.versionId, sketch: sketches.sketch })
      .from(sketches)
      .where(and(gt(sketches.skillId, after), uncompared ? not(sketches.compared) : undefined))
      .orderBy(sketches.skillId)
      .limit(SKETCHES_PER_READ);
    yield page.map((row) => ({ ...row, sketch: unpackSketch(row.sketch) }));
    [after, more] = [page.at(-1)?.id ?? after, page.length === SKETCHES_PER_READ];
    await giveWay();
  }
}

/** By version. */
async function readPhrases(
  db: Db,
  wanted: number[],
  kept: LRUCache<number, Int32Array>,
): Promise<Map<number, Int32Array>> {
  const found = new Map(wanted.flatMap((id) => (kept.has(id) ? [[id, kept.get(id) as Int32Array] as const] : [])));
  for (const some of chunks(
    [...new Set(wanted)].filter((id) => !found.has(id)),
    TEXTS_PER_READ,
  )) {
    const bodies = db
      .select({ id: skillVersions.id, body: sql<string>`left(body, ${BODY_CHARS}::int)` })
      .from(skillVersions);
    for (const { id, body } of await bodies.where(isAny(skillVersions.id, some))) {
      found.set(id, phrasesOf(body));
      kept.set(id, found.get(id));
      await giveWay();
    }
  }
  return found;
}

async function compare(db: Db, batch: Stored[], signal?: AbortSignal): Promise<void> {
  const [finder, versions] = [new OverlapFinder(), new Map<number, number>()];
  for (const { sketch } of batch) {
    finder.want(sketch);
    await giveWay();
  }
  for await (const page of storedSketches(db)) {
    signal?.throwIfAborted();
    for (const { id, versionId, sketch } of page) {
      finder.see(id, sketch);
      versions.set(id, versionId);
    }
  }
  for (const { id, versionId } of batch) versions.set(id, versionId);
  const versionOf = (id: number): number => versions.get(id) as number;
  const kept = new LRUCache<number, Int32Array>({ maxSize: PHRASES_KEPT, sizeCalculation: (set) => set.length + 50 });
  for (const some of chunks(batch, SKILLS_PER_WRITE)) {
    signal?.throwIfAborted();
    const suspects = some.flatMap(({ id, sketch }) => finder.suspects(id, sketch));
    const phrases = await readPhrases(
      db,
      suspects.flatMap(({ first, second }) => [first, second].map(versionOf)),
      kept,
    );
    const pairs = settle(suspects, (id) => phrases.get(versionOf(id)) as Int32Array);
    await db.transaction(async (tx) => {
      // First, so that two processes at the same work take turns and cannot deadlock.
      await bumpRevision(tx, OVERLAPS_TOPIC);
      await tx.execute(sql`
        insert into overlap_pairs (first_id, second_id, first_version_id, second_version_id, kind, similarity)
        select * from ${unnest(pairs, {
          first_id: ["int", (pair) => pair.first],
          second_id: ["int", (pair) => pair.second],
          first_version_id: ["int", (pair) => versionOf(pair.first)],
          second_version_id: ["int", (pair) => versionOf(pair.second)],
          kind: ["text", (pair) => pair.kind],
          similarity: ["float8", (pair) => pair.similarity],
        })}
        on conflict (first_id, second_id) do update set first_version_id = excluded.first_version_id,
          second_version_id = excluded.second_version_id, kind = excluded.kind, similarity = excluded.similarity`);
      await tx
        .update(sketches)
        .set({ compared: true })
        .where(
          and(
            isAny(
              sketches.skillId,
              some.map(({ id }) => id),
            ),
            isAny(
              sketches.versionId,
              some.map(({ versionId }) => versionId),
            ),
          ),
        );
    });
    await giveWay({ toPages: true });
  }
}

const refreshed = revisionCache<true>("overlaps-refreshed", { topics: ["skills"] });

/** Brings the stored pairs up to date with every change committed before the call. It resumes where it was cut short. */
export async function refreshOverlaps(db: Db, signal?: AbortSignal): Promise<void> {
  await refreshed(db, {
    async load() {
      await dropOutdated(db);
      await storeSketches(db, signal);
      let batch: Stored[] = [];
      for await (const page of storedSketches(db, { uncompared: true })) {
        batch.push(...page);
        if (batch.length < SKILLS_PER_BATCH) continue;
        await compare(db, batch, signal);
        batch = [];
      }
      if (batch.length > 0) await compare(db, batch, signal);
      return true;
    },
  });
}
