import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Stats } from "@/components/ui/stats";
import { Scroller } from "@/components/ui/table";
import { formatNumber, formatPercent } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import { OUTCOMES, type OutcomeCounts, totalCalls } from "@/lib/core/gate/rank";
import { OUTCOME_LABELS } from "@/lib/core/gate/words";
import type { Cluster } from "@/lib/gate/gaps/clusters";
import type { RedFlag } from "@/lib/gate/gaps/red-flags";
import { HoldNote, SkillLink } from "../skill-link";

type Report = OutcomeCounts & { flags: RedFlag[]; clusters?: Cluster[] };

/** Red flags, outcomes and the two work lists, of real calls or of a battery. */
export function Findings({ report, children }: { report: Report; children?: ReactNode }): ReactNode {
  const total = totalCalls(report);
  const { flags, clusters = [] } = report;
  return (
    <>
      {flags.map(({ code, message, advice }) => (
        <Notice key={code} tone="warn" title={message}>
          {advice}
        </Notice>
      ))}
      <Stats
        items={[
          {
            label: "Calls",
            value: formatNumber(total),
            hint: flags.length ? plural(flags.length, "red flag") : "no red flag",
          },
          ...OUTCOMES.map((outcome) => ({
            label: OUTCOME_LABELS[outcome],
            value: formatPercent(report[outcome] / total, 1),
            hint: (
              <>
                {formatNumber(report[outcome])} <code>{outcome}</code>
              </>
            ),
          })),
        ]}
      />
      {children}
      <div className="grid items-start gap-5 lg:grid-cols-2">
        <WorkList
          title="Skills to write"
          hint="Topics that no skill matches yet, with all their stored calls."
          clusters={clusters.filter(({ kind }) => kind === "write")}
        />
        <WorkList
          title="Skills to mend"
          hint="Best matches that the gate still holds back, with all their stored calls."
          clusters={clusters.filter(({ kind }) => kind === "mend")}
        />
      </div>
    </>
  );
}

function WorkList({ title, hint, clusters }: { title: string; hint: string; clusters: Cluster[] }): ReactNode {
  return (
    <Card flush title={title} hint={hint}>
      <Scroller label={title} className="max-h-128 border-t">
        {clusters.length === 0 && <p className="px-4 py-6 text-center text-muted">None.</p>}
        <ol className="divide-y">
          {clusters.map((cluster) => (
            <li
              key={cluster.kind === "mend" ? cluster.skill : cluster.queries[0]?.query}
              className="flex flex-col gap-1 px-4 py-2.5"
            >
              <div className="flex items-baseline justify-between gap-3">
                {cluster.kind === "mend" ? (
                  <span>
                    <SkillLink id={cluster.skill} tab="quality" />{" "}
                    {cluster.dimension && <Badge tone="accent">mend {cluster.dimension}</Badge>}
                  </span>
                ) : (
                  <span className="font-medium wrap-anywhere">{cluster.topic}</span>
                )}
                <span className="whitespace-nowrap text-xs font-medium tabular-nums">
                  {plural(cluster.count, "call")}
                </span>
              </div>
              {cluster.kind === "mend" && <HoldNote hold={cluster} />}
              <Examples cluster={cluster} />
            </li>
          ))}
        </ol>
      </Scroller>
    </Card>
  );
}

function Examples({ cluster: { queries, distinctQueries } }: { cluster: Cluster }): ReactNode {
  const shown = queries.slice(0, 3);
  return (
    <ul className="border-l-2 pl-2.5 text-xs text-muted">
      {shown.map(({ query, count }) => (
        <li key={`${query} ${count}`} className="truncate" title={query.slice(0, 500)}>
          {query.slice(0, 200)}
        </li>
      ))}
      {distinctQueries > shown.length && <li>and {formatNumber(distinctQueries - shown.length)} more</li>}
    </ul>
  );
}
