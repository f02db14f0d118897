import { and, desc, eq, isNull, sql } from "drizzle-orm";
import { distance } from "fastest-levenshtein";
import { type Db, rows } from "@/db/connection";
import { scores } from "@/db/schema/runs";
import { skills } from "@/db/schema/skills";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { nameOf } from "@/lib/common/skill-id";
import { directory } from "@/lib/leaderboard/directory";
import { skillsById } from "@/lib/skills/lookup";
import { IS_SHOWN } from "@/lib/skills/skill";

export const NAMES_PER_PAGE = 25;
const MATCHES = 3;
const LEAST_LIKENESS = 0.7;

export interface UnmatchedName {
  id: string;
  /** In today's window. */
  runs: number;
  matches: string[];
}

export interface LoggedMeaning {
  keyId: number;
  keyName: string;
  name: string;
  means: string;
  /** Other imported skills of that name. */
  alternatives: string[];
}

const bare = (key: string): string => nameOf(key).replace(/[^\p{L}\p{N}]/gu, "");

/** 1 for the same name however it is punctuated; less for a misspelling, a prefix or a suffix. */
function likeness(a: string, b: string): number {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  if (short === long) return 1;
  const contained = short.length >= 4 && short.length * 2 >= long.length && long.includes(short) ? LEAST_LIKENESS : 0;
  return short.length < LEAST_LIKENESS * long.length
    ? contained
    : Math.max(contained, 1 - distance(a, b) / long.length);
}

/** Skills known only from logs, busiest first, with the imported skills that they may really be. */
export async function unmatchedNames(
  db: Db,
  actor: Actor,
  offset = 0,
): Promise<{ total: number; names: UnmatchedName[] }> {
  permit(actor, "curate");
  const found = await db
    .select({
      slug: skills.slug,
      key: skills.key,
      runs: sql<number>`coalesce(${scores.runs}, 0)`,
      total: sql<number>`count(*) over ()`,
    })
    .from(skills)
    .leftJoin(scores, eq(scores.skillId, skills.id))
    .where(and(IS_SHOWN, isNull(skills.latestVersionId)))
    .orderBy(({ runs }) => [desc(runs), skills.key])
    .limit(NAMES_PER_PAGE)
    .offset(offset);
  const imported =
    found.length === 0
      ? []
      : (await directory(db)).filter((entry) => entry.sum !== null).map(({ id, key }) => ({ id, name: bare(key) }));
  const likely = found.map(({ key }) => {
    const name = bare(key);
    const alike = imported.filter((skill) => likeness(name, skill.name) >= LEAST_LIKENESS);
    return alike
      .sort((a, b) => likeness(name, b.name) - likeness(name, a.name))
      .slice(0, MATCHES)
      .map(({ id }) => id);
  });
  const byId = await skillsById(db, likely.flat());
  const names = found.map(({ slug, runs }, index) => ({
    id: slug,
    runs,
    matches: (likely[index] ?? []).flatMap((id) => byId.get(id)?.slug ?? []),
  }));
  return { total: found[0]?.total ?? 0, names };
}

/** Bare names in keys' logs that could also mean another imported skill. */
export function doubtfulMeanings(db: Db, actor: Actor): Promise<LoggedMeaning[]> {
  permit(actor, "curate");
  return rows<LoggedMeaning>(
    db,
    sql`select key_id as "keyId", keys.name as "keyName", logged_names.name, meant.slug as means,
          (array_agg(skills.slug order by skills.key))[1:20] as alternatives
        from logged_names join keys on keys.id = key_id join skills meant on meant.id = skill_id
        join skills on skills.name_key = logged_names.name and skills.id <> meant.id and skills.latest_version_id is not null and ${IS_SHOWN}
        group by 1, 2, 3, 4 order by 3, 1`,
  );
}
