import { sql } from "drizzle-orm";
import { type Db, inSnapshot, rows } from "@/db/connection";
import { revisionCache } from "@/db/revision-cache";
import { STAYS_BLOCKED } from "@/lib/catalog/waiting";
import { compareCodePoints } from "@/lib/common/text";
import { passesHardGate, type Ratings, weightedSum } from "@/lib/core/quality/quality";
import { RATINGS_JSON } from "@/lib/quality/ratings/columns";
import { IS_SHOWN } from "@/lib/skills/skill";

const ROWS_PER_READ = 20_000;

export interface Entry {
  id: number;
  key: string;
  /** False for a skill that is known only from logs. */
  inCatalog: boolean;
  /** The weighted sum of its newest version's ratings. */
  sum: number | null;
  blocked: boolean;
  /** By model; the empty name is for all of them. */
  deltas: Map<string, number> | null;
}

/** What ranking needs of each skill that lists may show, in id order. A change makes a new array. */
export type Directory = readonly Entry[];

interface Row {
  id: number;
  key: string;
  shown: boolean;
  inCatalog: boolean;
  staysBlocked: boolean;
  ratings: Ratings | null;
  deltas: [model: string, delta: number][] | null;
}

function toEntry({ id, key, inCatalog, ratings, staysBlocked, deltas }: Row): Entry {
  return {
    id,
    key,
    inCatalog,
    sum: ratings && weightedSum(ratings),
    blocked: staysBlocked || (ratings !== null && !passesHardGate(ratings)),
    deltas: deltas && new Map(deltas),
  };
}

async function catchUp(tx: Db, known: Directory, since: number): Promise<Directory> {
  const changed = new Map<number, Entry | null>();
  for (let after = 0, more = true; more; ) {
    const page = await rows<Row>(
      tx,
      sql`select skills.id, key, ${IS_SHOWN} as shown, ${RATINGS_JSON} as ratings, ${STAYS_BLOCKED} as "staysBlocked",
            latest_version_id is not null as "inCatalog",
            (select json_agg(json_build_array(model, delta)) from skill_deltas where skill_id = skills.id and delta is not null) as deltas
          from skills left join skill_versions on skill_versions.id = latest_version_id
          where skills.revision > ${since} and skills.id > ${after} order by skills.id limit ${ROWS_PER_READ}`,
    );
    for (const row of page) changed.set(row.id, row.shown ? toEntry(row) : null);
    [after, more] = [page.at(-1)?.id ?? after, page.length === ROWS_PER_READ];
  }
  const kept = known.filter((entry) => !changed.has(entry.id));
  return kept
    .concat([...changed.values()].filter((entry) => entry !== null))
    .sort((a, b) => compareCodePoints(a.key, b.key));
}

const directories = revisionCache<Directory>("directory", { topics: ["skills"] });

export function directory(db: Db): Promise<Directory> {
  return directories(db, {
    load: (known) => inSnapshot(db, (tx) => catchUp(tx, known?.value ?? [], known?.revision ?? -1)),
  });
}
