import { formatPercent } from "@/lib/common/format";
import { type OutcomeCounts, totalCalls } from "@/lib/core/gate/rank";

export interface RedFlag {
  code: "nothing_filtered" | "much_filtered" | "much_unmatched" | "filtered_and_unmatched";
  message: string;
  advice: string;
}

const FEWEST_QUERIES = 5;
const MUCH = 0.25;
const ALMOST_NONE = 0.01;
const NEARLY_ALL = 0.98;

export function redFlags(counts: OutcomeCounts, catalog: { rated: number; admitted: number }): RedFlag[] {
  const total = totalCalls(counts);
  if (total < FEWEST_QUERIES) return [];
  const filtered = counts.low_quality_filtered / total;
  const unmatched = counts.no_relevant_skill / total;
  const percent = (share: number): string => formatPercent(share);
  const flags: RedFlag[] = [];
  if (filtered >= MUCH && unmatched >= MUCH) {
    flags.push({
      code: "filtered_and_unmatched",
      message: `${percent(unmatched)} of queries match no skill, and the gate holds back the best match of another ${percent(filtered)}.`,
      advice:
        "The catalog is both too narrow and too poor for this work, so moving the threshold will not mend it. Mend the most wanted held-back skills first, then write or import the missing ones.",
    });
  } else if (filtered >= MUCH) {
    flags.push({
      code: "much_filtered",
      message: `The gate holds back the best match of ${percent(filtered)} of queries.`,
      advice:
        "Either the gate is too strict or the catalog is poor. Read the skills to mend: if they are good enough, preview a lower threshold or except them; if not, mend the dimension that holds each back.",
    });
  } else if (unmatched >= MUCH) {
    flags.push({
      code: "much_unmatched",
      message: `${percent(unmatched)} of queries match no skill.`,
      advice:
        "The catalog does not cover this work. Write or import the skills listed as missing; where one exists, put the words that agents use into its description. A lower threshold will not help.",
    });
  }
  if (filtered <= ALMOST_NONE && catalog.rated > 0 && catalog.admitted >= NEARLY_ALL * catalog.rated) {
    flags.push({
      code: "nothing_filtered",
      message: `${catalog.admitted} of ${catalog.rated} rated skills pass, and ${filtered ? "almost nothing" : "nothing"} is filtered.`,
      advice:
        "The ratings may be inflated, or the threshold too low to do anything. Check a few ratings against the skills' results, and preview a higher threshold.",
    });
  }
  return flags;
}
