import { DIMENSIONS, type Ratings } from "@/lib/core/quality/quality";
import type { FileTree } from "@/lib/decoding/skills/file-tree";
import { type FoundSkill, findSkills, type RefusedSkill } from "@/lib/decoding/skills/find-skills";
import { MAIN_FILE } from "@/lib/decoding/skills/skill-files";
import type { Naming } from "@/lib/decoding/skills/skill-names";
import type { Evaluation } from "../evaluator/evaluate";
import { evaluateSkill } from "../evaluator/evaluate";
import { FATAL, type Finding, scoreFindings } from "../evaluator/score";
import { EVALUATOR_VERSION } from "../evaluator/version";
import type { Baseline } from "./baseline";

export interface RatedSkill extends Pick<Evaluation, "findings" | "notInspected"> {
  id: string;
  /** Its folder, within what was rated. */
  path: string;
  /** Null for an unrated skill on a server. */
  ratings: Ratings | null;
  evaluator: string | null;
  tokens: Evaluation["tokens"] | null;
  warnings: string[];
}

export async function* rateTree(tree: FileTree, naming: Naming, baseline?: Baseline): AsyncGenerator<RatedSkill> {
  for await (const found of findSkills(tree, naming)) yield await rateFound(found, baseline);
}

export async function rateFound(found: FoundSkill | RefusedSkill, baseline?: Baseline): Promise<RatedSkill> {
  if ("refused" in found) return unloadable(found);
  const { id, path, warnings } = found;
  const evaluation = await evaluateSkill(found);
  return { id, path, warnings, ...evaluation, ...scoreFindings(evaluation.findings, baseline?.(id)) };
}

/** Nothing could be read, so nothing earns a point. A server refuses such a skill. */
function unloadable({ id, path, refused }: RefusedSkill): RatedSkill {
  const finding: Finding = {
    rule: "unloadable",
    dimension: "executability",
    severity: "critical",
    file: MAIN_FILE,
    line: 1,
    message: refused,
    fix: "Make SKILL.md a text file with front matter and instructions, in a folder within the limits.",
    weight: FATAL,
    points: FATAL,
    fingerprint: "unloadable",
  };
  const ratings = Object.fromEntries(DIMENSIONS.map((dimension) => [dimension, 0])) as Ratings;
  return {
    id,
    path,
    ratings,
    findings: [finding],
    evaluator: EVALUATOR_VERSION,
    tokens: null,
    notInspected: [],
    warnings: [],
  };
}
