import type { Sort } from "@/lib/leaderboard/sorts";

export const SORT_LABELS: Record<Sort, string> = {
  default: "Overall",
  results: "Top by results",
  confidence: "Most certain",
  quality: "Quality",
  delta: "Skill Delta",
  usage: "Most used",
};

export function explainSort(sort: Sort, medianScore: number, searching: boolean): string {
  const rules: Record<Sort, string> = {
    default: `Ranked by 0.7 × quality + 0.3 × score / 100${searching ? ", times relevance" : ""}. An unrated skill counts as 0.5, and under 10 runs the median score, ${medianScore}, stands in.`,
    results: "Ranked strictly by score: 50 points for success, 30 for agents' ratings and 20 for using few tokens.",
    confidence: "Ranked by the lower end of the score's 95% interval, so a few lucky runs do not beat a long record.",
    quality: "Ranked by the composite of five dimensions, with safety and executability counted twice.",
    delta: "Ranked by the points gained on the same tasks with the skill and without it.",
    usage: "Ranked by uses: trusted runs in the 90 days, with or without an outcome.",
  };
  return `${rules[sort]} Ties go to more runs, then to the id.`;
}
