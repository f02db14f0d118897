"use client";

import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { type DataColumn, DataTable } from "@/components/ui/data-table";
import { Notice } from "@/components/ui/notice";
import { Stats } from "@/components/ui/stats";
import { formatNumber, formatPercent } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import { OUTCOMES, type OutcomeCounts, totalCalls } from "@/lib/core/gate/rank";
import { OUTCOME_LABELS } from "@/lib/core/gate/words";
import type { Cluster } from "@/lib/gate/gaps/clusters";
import type { RedFlag } from "@/lib/gate/gaps/red-flags";
import { HoldNote, SkillLink } from "../skill-link";

type Report = OutcomeCounts & { flags: RedFlag[]; clusters?: Cluster[] };

const EXAMPLES_SHOWN = 3;

/** Red flags, outcomes and the two work lists, of real calls or of a battery. */
export function Findings({
  report,
  name,
  children,
}: {
  report: Report;
  name: string;
  children?: ReactNode;
}): ReactNode {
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
            hint: plural(report[outcome], "call"),
          })),
        ]}
      />
      {children}
      <div className="grid items-start gap-5 lg:grid-cols-2">
        <WorkList
          name={`${name}-write`}
          title="Skills to write"
          hint="Topics that no skill matches yet. Only calls that went unserved count."
          clusters={clusters.filter(({ kind }) => kind === "write")}
        />
        <WorkList
          name={`${name}-mend`}
          title="Skills to mend"
          hint="Best matches that the gate still holds back. Only calls that went unserved count."
          clusters={clusters.filter(({ kind }) => kind === "mend")}
        />
      </div>
    </>
  );
}

function Gap({ cluster }: { cluster: Cluster }): ReactNode {
  return (
    <div className="flex flex-col gap-1">
      {cluster.kind === "mend" ? (
        <>
          <span>
            <SkillLink id={cluster.skill} tab="quality" />{" "}
            {cluster.dimension && <Badge tone="accent">mend {cluster.dimension.replace("_", " ")}</Badge>}
          </span>
          <HoldNote hold={cluster} />
        </>
      ) : (
        <span className="font-medium wrap-anywhere">{cluster.topic}</span>
      )}
      <ul aria-label="Examples" className="border-l-2 pl-2.5 text-xs text-muted">
        {cluster.queries.slice(0, EXAMPLES_SHOWN).map(({ query, count }) => (
          <li key={`${query} ${count}`} className="line-clamp-1 wrap-anywhere" title={query.slice(0, 500)}>
            {query.slice(0, 200)}
          </li>
        ))}
      </ul>
    </div>
  );
}

const COLUMNS: DataColumn<Cluster>[] = [
  {
    heading: "Gap, with examples",
    className: "w-full",
    value: (cluster) => (cluster.kind === "mend" ? cluster.skill : cluster.topic),
    cell: (cluster) => <Gap cluster={cluster} />,
  },
  {
    heading: "Why",
    hidden: true,
    value: (cluster) => (cluster.kind === "mend" ? cluster.message : "No skill matches"),
  },
  { heading: "Queries", figure: true, value: ({ distinctQueries }) => distinctQueries },
  { heading: "Calls", figure: true, value: ({ count }) => count, cell: ({ count }) => formatNumber(count) },
  {
    heading: "Examples",
    hidden: true,
    value: ({ queries }) => queries.map(({ query }) => query.slice(0, 500)).join("\n"),
  },
];

function WorkList({
  name,
  title,
  hint,
  clusters,
}: {
  name: string;
  title: string;
  hint: string;
  clusters: Cluster[];
}): ReactNode {
  return (
    <Card flush title={title} hint={hint}>
      <DataTable label={title} name={name} rows={clusters} columns={COLUMNS} />
    </Card>
  );
}
