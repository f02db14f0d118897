import type { Db } from "@/db/connection";
import { foldCase } from "@/lib/common/skill-id";
import { findByPrefixes } from "@/lib/search/name-prefixes";
import { findLoosely } from "@/lib/search/relevance";
import { currentCatalog } from "./snapshot/current-snapshot";

const BY_PREFIX = 0.6;
/** Whoever types a whole id wants that skill, however much better its neighbours are rated. */
const BESIDE_AN_ID = 0.01;

/** Relevance by skill row id, for a person's search box. It applies no gate, and finds log-only skills by name. */
export async function searchSkills(db: Db, query: string): Promise<Map<number, number>> {
  const { index, names, skills } = await currentCatalog(db);
  const found = new Map(findLoosely(index, query).map(({ key, relevance }) => [key, relevance]));
  const exact = `/${foldCase(query.trim())}`;
  let named: number | undefined;
  for (const key of findByPrefixes(names, query)) {
    const id = skills[key]?.id ?? "";
    const isExact = id.length + 1 >= exact.length && `/${id.toLowerCase()}`.endsWith(exact);
    found.set(key, isExact ? 1 : Math.max(found.get(key) ?? 0, BY_PREFIX));
    if (isExact && id.length + 1 === exact.length) named = key;
  }
  if (named !== undefined) {
    for (const [key, relevance] of found) if (key !== named) found.set(key, relevance * BESIDE_AN_ID);
  }
  return found;
}
