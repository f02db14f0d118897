import { nameOf } from "@/lib/common/skill-id";
import type { FileTree } from "@/lib/decoding/skills/file-tree";
import { type FoundSkill, findSkills, type RefusedSkill } from "@/lib/decoding/skills/find-skills";
import { textOf } from "@/lib/decoding/skills/skill-document";
import type { Naming } from "@/lib/decoding/skills/skill-names";
import { shingles } from "../evaluator/shingles";

/** A skill on one side of a change. */
export interface Listed {
  found: FoundSkill | RefusedSkill;
  /** What others may call it: its folder's name and its front matter's, in lower case. */
  names: string[];
  /** Differs whenever its rating could. */
  state: string;
  phrases: Set<number>;
}

/** Two skills are copies when this share of their six-word phrases is common to both. */
export const COPY = 0.7;

/** By path. */
export async function listSkills(tree: FileTree, naming: Naming): Promise<Map<string, Listed>> {
  const listed = new Map<string, Listed>();
  for await (const found of findSkills(tree, naming)) {
    const names = [nameOf(found.id), "refused" in found ? "" : textOf(found.document.fields.name)];
    listed.set(found.path, {
      found,
      names: [...new Set(names.filter(Boolean).map((name) => name.toLowerCase()))],
      state: "refused" in found ? found.refused : JSON.stringify([found.digest, found.leftOut]),
      phrases: new Set("refused" in found ? [] : shingles(found.document.body)),
    });
  }
  return listed;
}

export function similarity({ phrases: a }: Listed, { phrases: b }: Listed): number {
  const [fewer, more] = a.size < b.size ? [a, b] : [b, a];
  if (fewer.size === 0 || fewer.size < more.size * COPY) return 0;
  let shared = 0;
  for (const phrase of fewer) if (more.has(phrase)) shared++;
  return shared / (a.size + b.size - shared);
}

/** Each skill's earlier self: at the same path or, among those that left theirs, of the same name or text. */
export function pairUp(before: Map<string, Listed>, after: Map<string, Listed>): Map<Listed, Listed> {
  const pairs = new Map<Listed, Listed>();
  const left = new Set([...before].filter(([path]) => !after.has(path)).map(([, skill]) => skill));
  for (const [path, skill] of after) {
    const earlier =
      before.get(path) ??
      [...left].find(({ names }) => names[0] === skill.names[0]) ??
      [...left].find((other) => similarity(other, skill) >= COPY);
    if (!earlier) continue;
    pairs.set(skill, earlier);
    left.delete(earlier);
  }
  return pairs;
}
