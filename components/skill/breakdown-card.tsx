import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Table } from "@/components/ui/table";
import { formatNumber, partsThatAddUp } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { Breakdown } from "@/lib/leaderboard/schemas";
import type { SkillSummary } from "@/lib/leaderboard/skill-summary";

/** As many decimals as it takes for the written sum not to seem to round the other way. */
function digitsOfSum(unrounded: number, score: number | null): number {
  return [2, 3, 4, 6, 8].find((places) => Math.round(Number(unrounded.toFixed(places))) === score) ?? 10;
}

export function BreakdownCard({ summary, breakdown }: { summary: SkillSummary; breakdown: Breakdown }): ReactNode {
  const { successRate, normalizedAgentRating: rating, tokenEfficiency: tokens } = breakdown;
  const digits = digitsOfSum(breakdown.unrounded, summary.executionScore);
  const points = [successRate.points, rating.points, tokens.points];
  // Each term is rounded by itself, unless their sum would then seem to give another score.
  const plainSum = points.reduce((sum, term) => sum + Number(term.toFixed(digits)), 0);
  const isSafe = Math.round(Number(plainSum.toFixed(digits))) === summary.executionScore;
  const won = partsThatAddUp(points, isSafe ? plainSum : breakdown.unrounded, digits);
  const terms = [
    {
      ...successRate,
      id: "Success",
      basis: `${formatNumber(breakdown.passes)} of ${plural(summary.executionSampleSize, "run")} passed`,
    },
    {
      ...rating,
      id: "Rating",
      basis: rating.neutral ? "no ratings" : `(${formatNumber(summary.avgRating, 2)} − 1) / 4`,
    },
    {
      ...tokens,
      id: "Tokens",
      basis: tokens.neutral
        ? "no token counts to compare"
        : `${formatNumber(summary.avgTokens)} a run, against a global P90 of ${formatNumber(breakdown.globalP90)}`,
    },
  ].map((term, at) => ({ ...term, points: won[at] ?? 0 }));
  return (
    <Card title={`Why it scores ${summary.executionScore}`} hint="Points won and lost, out of 100." flush>
      <div aria-hidden="true" className="flex gap-1 px-4 pt-1 pb-2">
        {terms.map((term) => (
          <div
            key={term.id}
            className="min-w-0"
            style={{ flex: `${term.possible} 0 0` }}
            title={`${term.id}: ${formatNumber(term.points, digits)} of ${term.possible} points`}
          >
            <div className="h-6 overflow-clip rounded bg-accent-soft">
              <div
                className={`h-full ${term.neutral || summary.provisional ? "bg-accent/45" : "bg-accent"}`}
                style={{ width: `${100 * term.value}%` }}
              />
            </div>
            <div className="mt-1 truncate text-xs text-muted">{term.id}</div>
          </div>
        ))}
      </div>
      <Table
        label="The terms of the score"
        rows={terms}
        columns={[
          { heading: "Term", cell: (term) => `${term.id} × ${term.possible}`, className: "whitespace-nowrap" },
          {
            heading: "From",
            cell: (term) => (
              <>
                {term.basis} {term.neutral && <Badge>half by default</Badge>}
              </>
            ),
            className: "text-muted",
          },
          { heading: "Won", cell: (term) => formatNumber(term.points, digits), figure: true },
          { heading: "Lost", cell: (term) => formatNumber(term.possible - term.points, digits), figure: true },
        ]}
      />
      <p className="border-t px-4 py-2.5 tabular-nums">
        {terms.map((term) => formatNumber(term.points, digits)).join(" + ")} ={" "}
        {formatNumber(
          won.reduce((sum, points) => sum + points),
          digits,
        )}
        , which rounds to <strong>{summary.executionScore}</strong>
      </p>
    </Card>
  );
}
