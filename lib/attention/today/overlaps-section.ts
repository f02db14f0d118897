import { can } from "@/lib/accounts/access";
import { formatPercent } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { Pair } from "@/lib/overlaps/likeness/finder";
import { describePairs, standing } from "@/lib/overlaps/list-overlaps";
import type { Section } from "./section";

export const overlapsSection: Section<Pair> = {
  items: async (db) => (await standing(db)).all,
  idOf: ({ first, second, kind }) => `${kind} ${first} ${second}`,
  skillsOf: ({ first, second }) => [first, second],
  async describe(db, actor, items) {
    const { all } = await standing(db);
    return (await describePairs(db, items)).map(({ kind, similarity, skills, shared }, at) => ({
      title: `${skills[0].id} and ${skills[1].id}`,
      tag: kind === "copy" ? "Copies" : "Competing",
      evidence: [
        kind === "copy"
          ? `Their instructions are ${formatPercent(similarity)} alike, with ${plural(shared.length, "line")} in common.`
          : `Their descriptions are ${formatPercent(similarity)} alike. Both say: ${shared.join(", ")}.`,
        `${skills.map(({ id, uses, executionScore }) => `${id}: ${plural(uses, "use")}, ${executionScore === null ? "no score" : `score ${executionScore}`}`).join(". ")}.`,
      ],
      action: can(actor, "curate")
        ? { label: "Merge or retire", path: `/curate/overlaps?offset=${Math.max(0, all.indexOf(items[at] as Pair))}` }
        : { label: "Compare", path: `/compare?${new URLSearchParams({ a: skills[0].id, b: skills[1].id })}` },
    }));
  },
};
