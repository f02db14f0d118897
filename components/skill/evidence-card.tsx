import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { formatNumber, formatPercent } from "@/lib/common/format";
import type { Evidence } from "@/lib/runs/evidence";

export function EvidenceCard({ evidence }: { evidence: Evidence }): ReactNode {
  const { untrusted } = evidence;
  const facts = [
    { label: "Reporters", value: formatNumber(evidence.reporters), note: "trusted keys behind the score" },
    { label: "Largest reporter", value: formatPercent(evidence.largestShare), note: "its share of the counted runs" },
    { label: "Verified runs", value: formatNumber(evidence.verified), note: "a check decided the outcome" },
    {
      label: "Outcome unknown",
      value: formatNumber(evidence.unknown),
      note: `usage only; ${formatNumber(evidence.neverClosed)} opened over MCP and never closed`,
    },
    { label: "Ratings skipped", value: formatNumber(evidence.skipped), note: "the agent was asked and declined" },
    {
      label: "Untrusted runs",
      value: formatNumber(untrusted.runs + untrusted.unknown),
      note: untrusted.runs
        ? `not counted; they claim ${formatPercent(untrusted.passes / untrusted.runs)} success`
        : "never counted",
    },
  ];
  return (
    <Card title="Where the evidence comes from" hint="In the same 90 days.">
      <dl className="flex flex-col gap-3">
        {facts.map(({ label, value, note }) => (
          <div key={label} data-fact={label} className="flex items-start justify-between gap-4">
            <dt>
              {label}
              <span className="block text-xs text-muted">{note}</span>
            </dt>
            <dd className="text-base font-semibold tabular-nums">{value}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
