import { MAIN_FILE } from "@/lib/decoding/skills/skill-files";
import type { DefectKind } from "@/lib/decoding/skills/spec-defects";
import type { Rule } from "../../rule";

const COSTS: Partial<Record<DefectKind, [weight: number, fix: string]>> = {
  "no-front-matter": [500, "Start the file with a name and a description between two --- lines."],
  "late-front-matter": [250, "Move the opening --- to the first line."],
  "unclosed-front-matter": [350, "End the front matter with a --- line."],
  "invalid-yaml": [300, "Put the value in quotes, or write it as a block after >-."],
  "no-name": [250, "Add a name that equals the folder's."],
  "bad-name": [300, "Use only lower-case letters, digits and hyphens, as the folder's name does."],
  "name-mismatch": [250, "Give the folder and the name the same spelling."],
  "no-description": [350, "Add a description: what the skill does and when to use it."],
  "long-field": [300, "Shorten it, and move the detail into the body."],
  "field-type": [150, "Put the value in quotes."],
  "cut-by-comment": [300, "Put the description in quotes."],
  "hint-type": [50, "Put the value in quotes."],
};

export const specConformance: Rule = {
  id: "spec-conformance",
  dimension: "maintainability",
  summary: "The front matter departs from the Agent Skills specification, so stricter clients may refuse the skill.",
  fix: "Follow the Agent Skills specification.",
  weight: 300,
  *check({ document }) {
    for (const { kind, line, message } of document.defects) {
      const [weight, fix] = COSTS[kind] ?? [];
      if (weight) yield { file: MAIN_FILE, line, message, weight, fix };
    }
  },
};
