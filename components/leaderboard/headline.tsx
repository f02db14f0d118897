import type { ReactNode } from "react";
import { Stats } from "@/components/ui/stats";
import { formatNumber, formatPercent } from "@/lib/common/format";
import type { LeaderboardView } from "@/lib/leaderboard/list-skills";

export function Headline({ view, query }: { view: LeaderboardView; query: Record<string, string> }): ReactNode {
  const isKept = (row: { model: string; source: string }): boolean =>
    (!query.model || row.model === query.model) && (!query.source || row.source === query.source);
  const kept = view.volume.filter(isKept);
  const unknown = view.unknownVolume.filter(isKept).reduce((sum, row) => sum + row.runs, 0);
  const runs = kept.reduce((sum, row) => sum + row.runs, 0);
  const passes = kept.reduce((sum, row) => sum + row.passes, 0);
  const over = ["all skills", query.model, query.source].filter(Boolean).join(", ");
  return (
    <Stats
      items={[
        {
          label: query.q ? "Skills found" : "Skills",
          value: formatNumber(view.total),
          hint: `${formatNumber(view.scored)} with a score`,
        },
        { label: "Uses", value: formatNumber(runs + unknown), hint: `${formatNumber(unknown)} with no outcome` },
        { label: "Counted runs", value: formatNumber(runs), hint: `90 days to ${view.asOf}` },
        { label: "Success rate", value: formatPercent(runs ? passes / runs : null, 1), hint: over },
        { label: "Global P90", value: formatNumber(view.globalP90), hint: "tokens a run" },
      ]}
    />
  );
}
