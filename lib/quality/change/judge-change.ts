import type { Gate } from "@/lib/core/gate/gate";
import type { Revisions } from "@/lib/decoding/skills/revision";
import type { Naming } from "@/lib/decoding/skills/skill-names";
import { type Finding, isSerious } from "../evaluator/score";
import type { Baseline } from "../offline/baseline";
import { type RatedSkill, rateFound } from "../offline/rate-tree";
import { type Verdict, verdictOn } from "../offline/verdict";
import { COPY, type Listed, listSkills, pairUp, similarity } from "./listing";
import { findingsOnlyIn } from "./new-findings";
import { type BrokenReference, referencesToGone } from "./references";

export type Judged = RatedSkill & { verdict: Verdict };

export interface SkillChange {
  id: string;
  path: string;
  status: "added" | "changed" | "moved" | "removed";
  before: Judged | null;
  after: Judged | null;
  newFindings: Finding[];
  mendedFindings: Finding[];
}

export interface Change {
  base: string;
  /** Only those that changed. */
  skills: SkillChange[];
  copies: { skill: string; of: string; similarity: number }[];
  brokenReferences: BrokenReference[];
  /** What the change adds to every conversation, or takes from it. */
  alwaysLoadedTokens: number;
  /** Each way in which it makes things worse. With none, it passes. */
  failures: { skill: string; kind: "finding" | "threshold" | "copy" | "reference"; message: string }[];
}

const REFERENCE_RULES = ["missing-file", "dead-link"];

/** Compares a folder of skills with an earlier revision of it. Faults that were there before count against no one. */
export async function judgeChange(trees: Revisions, gate: Gate, naming: Naming, baseline?: Baseline): Promise<Change> {
  const [before, after] = [await listSkills(trees.before, naming), await listSkills(trees.after, naming)];
  const pairs = pairUp(before, after);
  const judge = async (skill?: Listed): Promise<Judged | null> => {
    const rated = skill && (await rateFound(skill.found, baseline));
    return rated ? { ...rated, verdict: verdictOn(rated.ratings, gate) } : null;
  };
  const touched = [...after.values()].filter((skill) => {
    const earlier = pairs.get(skill);
    return earlier?.state !== skill.state || earlier.found.path !== skill.found.path;
  });
  const skills: SkillChange[] = [];
  for (const skill of touched) skills.push(compare(skill, await judge(pairs.get(skill)), await judge(skill)));
  const kept = new Set(pairs.values());
  for (const skill of before.values()) if (!kept.has(skill)) skills.push(compare(skill, await judge(skill), null));
  const change = {
    base: trees.commit,
    skills,
    copies: [...newCopies(touched, [...after.values()], pairs)],
    brokenReferences: [...referencesToGone([...before.values()], [...after.values()])],
    alwaysLoadedTokens: skills.reduce(
      (sum, one) => sum + (one.after?.tokens?.always ?? 0) - (one.before?.tokens?.always ?? 0),
      0,
    ),
  };
  return { ...change, failures: [...failuresOf(change)] };
}

function compare({ found: { id, path } }: Listed, before: Judged | null, after: Judged | null): SkillChange {
  const status = !before ? "added" : !after ? "removed" : before.path === path ? "changed" : "moved";
  return {
    id,
    path,
    status,
    before,
    after,
    newFindings: findingsOnlyIn(after?.findings, before?.findings),
    mendedFindings: after ? findingsOnlyIn(before?.findings, after.findings) : [],
  };
}

function* newCopies(touched: Listed[], all: Listed[], pairs: Map<Listed, Listed>): Generator<Change["copies"][number]> {
  const told = new Set<Listed>();
  // Of two that are alike, the one that is new is the copy.
  for (const skill of touched.toSorted((a, b) => Number(pairs.has(a)) - Number(pairs.has(b)))) {
    let closest: Change["copies"][number] | undefined;
    for (const other of all) {
      const alike = other === skill || told.has(other) ? 0 : similarity(skill, other);
      if (alike < COPY || alike <= (closest?.similarity ?? 0)) continue;
      const [was, otherWas] = [pairs.get(skill), pairs.get(other)];
      if (was && otherWas && similarity(was, otherWas) >= COPY) continue;
      closest = { skill: skill.found.id, of: other.found.id, similarity: Math.round(alike * 1000) / 1000 };
    }
    told.add(skill);
    if (closest) yield closest;
  }
}

function* failuresOf({
  skills,
  copies,
  brokenReferences,
}: Omit<Change, "failures">): Generator<Change["failures"][number]> {
  for (const { id: skill, before, after, newFindings } of skills) {
    if (after && after.verdict !== "passes" && (!before || before.verdict === "passes")) {
      const what = after.verdict === "blocked" ? "hard-blocked" : "under the threshold or a floor";
      yield { skill, kind: "threshold", message: `It is ${before ? "now " : ""}${what}.` };
    }
    const rules = (test: (finding: Finding) => boolean): string =>
      [...new Set(newFindings.filter(test).map(({ rule }) => rule))].join(", ");
    const serious = rules((finding) => isSerious(finding) && !REFERENCE_RULES.includes(finding.rule));
    if (serious) yield { skill, kind: "finding", message: `It has a new serious finding: ${serious}.` };
    if (rules(({ rule }) => REFERENCE_RULES.includes(rule)))
      yield { skill, kind: "reference", message: "It refers to a file that it does not hold." };
  }
  for (const { skill, of, similarity } of copies)
    yield {
      skill,
      kind: "copy",
      message: `It is a copy of ${of}: ${Math.floor(similarity * 100)}% of their text is the same.`,
    };
  for (const { skill, file, line, gone } of brokenReferences)
    yield { skill, kind: "reference", message: `${file}:${line} refers to the skill ${gone}, which is gone.` };
}
