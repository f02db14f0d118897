import { eq, sql } from "drizzle-orm";
import { type Db, only } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { skillVersions } from "@/db/schema/catalog";
import { machines } from "@/db/schema/machines";
import { skills } from "@/db/schema/skills";
import { can } from "@/lib/accounts/access";
import { dayOf, formatDay, today, WINDOW_DAYS } from "@/lib/common/days";
import { skillPath } from "@/lib/common/skill-id";
import { plural } from "@/lib/common/text";
import { directory } from "@/lib/leaderboard/directory";
import { digestsOn, perList, readFleet } from "@/lib/machines/fleet";
import { scoreBoard } from "@/lib/runs/score-board";
import { shortName } from "@/lib/runs/transcripts/run-id";
import { unknownUses } from "@/lib/runs/usage";
import type { Said, Section } from "./section";

/** A row id, or the name of an installed skill whose files are not in the catalog. */
type Which = number | string;

interface Unused {
  which: Which;
  machines: number;
}

/** On how many machines each skill is installed and not turned off. */
async function installations(db: Db): Promise<Map<Which, number>> {
  const fleet = await readFleet(db);
  const versions = await db
    .select({ digest: skillVersions.digest, id: sql<number>`coalesce(${skills.mergedInto}, ${skills.id})` })
    .from(skillVersions)
    .innerJoin(skills, eq(skills.id, skillVersions.skillId))
    .where(isAny(skillVersions.digest, digestsOn(fleet)));
  const ids = new Map(versions.map(({ digest, id }) => [digest, id]));
  const whichOf = perList((list) =>
    list.filter(({ off }) => !off).map(({ digest, name }) => ids.get(digest) ?? shortName(name)),
  );
  const counts = new Map<Which, number>();
  for (const { synced, own } of fleet) {
    for (const which of new Set([synced, own].flatMap((list) => (list ? whichOf(list) : []))))
      counts.set(which, (counts.get(which) ?? 0) + 1);
  }
  return counts;
}

export const unusedSection: Section<Unused> = {
  async edition(db) {
    const edition = sql<string>`md5(coalesce(string_agg(concat(synced, own), ' ' order by id), ''))`;
    return (await db.select({ edition }).from(machines).then(only)).edition;
  },
  async items(db) {
    const [entries, board, unknown, installed] = await Promise.all([
      directory(db),
      scoreBoard(db),
      unknownUses(db, today(), {}),
      installations(db),
    ]);
    const isUsed = (id: number): boolean => board.runs(id) > 0 || (unknown.get(id) ?? 0) > 0;
    // Where nothing reports use, no use says nothing.
    if (!entries.some(({ id }) => isUsed(id))) return [];
    const names = [...installed.keys()].filter((which) => typeof which === "string");
    const named = await db
      .select({ id: skills.id, name: skills.nameKey })
      .from(skills)
      .where(isAny(skills.nameKey, names));
    const usedNames = new Set(named.filter(({ id }) => isUsed(id)).map(({ name }) => name));
    return [
      ...entries
        .filter(({ id, inCatalog }) => inCatalog && !isUsed(id))
        .map(({ id }) => id)
        .sort((a, b) => a - b),
      ...names.filter((name) => !usedNames.has(name)).sort(),
    ]
      .map((which) => ({ which, machines: installed.get(which) ?? 0 }))
      .sort((a, b) => b.machines - a.machines);
  },
  idOf: ({ which }) => `${typeof which === "number" ? "unused" : "installed"} ${which}`,
  skillsOf: ({ which }) => (typeof which === "number" ? [which] : []),
  async describe(db, actor, items) {
    const found = await db
      .select({ id: skills.id, slug: skills.slug, createdAt: skills.createdAt })
      .from(skills)
      .where(isAny(skills.id, items.flatMap(unusedSection.skillsOf)));
    const noUse = `No use was reported in ${WINDOW_DAYS} days.`;
    return items.map(({ which, machines: count }): Said => {
      const skill = found.find(({ id }) => id === which);
      const installed = count > 0 ? `It is installed on ${plural(count, "machine")}` : "No connected machine has it";
      if (!skill) {
        return {
          title: String(which),
          evidence: [`${noUse} ${installed}, and its files are not in the catalog.`],
          action: { label: "See the machines", path: "/machines" },
        };
      }
      const [path, added] = [skillPath(skill.slug), dayOf(skill.createdAt.getTime())];
      return {
        title: skill.slug,
        path,
        evidence: [
          `${added > today() - WINDOW_DAYS ? `No use has been reported since it was added on ${formatDay(added)}.` : noUse} ${installed}.`,
        ],
        action: can(actor, "curate")
          ? { label: "Retire", retire: skill.slug }
          : { label: "Check its description", path: `${path}?tab=quality` },
      };
    });
  },
  returnsAfterDays: WINDOW_DAYS,
};
