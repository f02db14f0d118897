import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { formatNumber, formatPercent } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { Evidence } from "@/lib/runs/evidence";

const DECIDED = {
  agent: "Success, as the agent said",
  check: "Success, by a check",
  user: "Success, as a user said",
  judge: "Success, as a model judged",
  unstated: "Success, decider not given",
};

export function EvidenceCard({ evidence }: { evidence: Evidence }): ReactNode {
  const { untrusted, tokens } = evidence;
  const facts = [
    { label: "Reporters", value: formatNumber(evidence.reporters), note: "trusted keys behind the score" },
    { label: "Largest reporter", value: formatPercent(evidence.largestShare), note: "its share of the counted runs" },
    ...evidence.byDecider.map(({ decider, runs, passes }) => ({
      label: DECIDED[decider ?? "unstated"],
      value: formatPercent(passes / runs),
      note: `${formatNumber(passes)} of ${plural(runs, "run")} passed`,
    })),
    ...(tokens
      ? [
          {
            label: "Own tokens a run",
            value: formatNumber(tokens.own),
            note:
              tokens.billed > tokens.own
                ? `the score counts these; ${formatNumber(tokens.billed)} were billed, with the earlier conversation`
                : "all that was billed",
          },
        ]
      : []),
    {
      label: "Outcome unknown",
      value: formatNumber(evidence.unknown),
      note: `usage only; ${formatNumber(evidence.neverClosed)} opened over MCP and never closed`,
    },
    {
      label: "Interrupted",
      value: formatNumber(evidence.interrupted),
      note: "of those, the user stopped the agent; not failures",
    },
    {
      label: "Failed loads",
      value: formatNumber(evidence.failedLoads),
      note: "an agent asked for it and did not get it; not runs",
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
