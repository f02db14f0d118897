import { posix } from "node:path";
import { nameOf } from "@/lib/common/skill-id";
import { RULES } from "../evaluator/rules";
import type { Severity } from "../evaluator/score";
import { EVALUATOR_VERSION } from "../evaluator/version";
import type { RatedSkill } from "./rate-tree";

const LEVELS: Record<Severity, string> = { critical: "error", high: "warning", medium: "warning", low: "note" };

/** SARIF 2.1.0. `root` is the rated folder as seen from the repository's root, where code scanning looks for files. */
export function toSarif(rated: Pick<RatedSkill, "id" | "path" | "findings">[], root: string): object {
  const rules = RULES.map(({ id, summary, fix, dimension }) => ({
    id,
    shortDescription: { text: summary },
    help: { text: fix },
    properties: { tags: [dimension] },
  }));
  const results = rated.flatMap(({ id, path, findings }) =>
    // GitHub ignores `suppressions`, and would raise an alert for an accepted finding.
    findings
      .filter(({ waived }) => !waived)
      .map((finding) => {
        const uri = posix.join(root, path, finding.file).split("/").map(encodeURIComponent).join("/");
        return {
          ruleId: finding.rule,
          level: LEVELS[finding.severity],
          // In a SARIF message, square brackets make a link.
          message: { text: `${finding.message} ${finding.fix}`.replace(/[\\[\]]/g, "\\$&") },
          locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: finding.line } } }],
          partialFingerprints: { "skillgauge/v1": `${nameOf(id)}:${finding.fingerprint}` },
          properties: { skill: id, dimension: finding.dimension, points: finding.points },
        };
      }),
  );
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver: { name: "Skillgauge", version: EVALUATOR_VERSION, rules } }, results }],
  };
}
