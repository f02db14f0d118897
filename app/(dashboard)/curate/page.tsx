import type { Metadata } from "next";
import type { ReactNode } from "react";
import { viewer } from "@/app/_edge/viewer";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { type Column, Table } from "@/components/ui/table";
import { formatDay } from "@/lib/common/days";
import { formatNumber, formatPercent } from "@/lib/common/format";
import { skillPath } from "@/lib/common/skill-id";
import { type EvidenceFlags, evidenceFlags, FLAG_RULES as RULES } from "@/lib/curation/evidence-flags";

export const metadata: Metadata = { title: "Evidence to check" };

function Flags<Row extends EvidenceFlags["oneKey"][number]>({
  title,
  hint,
  rows,
  columns,
}: {
  title: string;
  hint: string;
  rows: Row[];
  columns: Column<Row>[];
}): ReactNode {
  const total = rows[0]?.total ?? 0;
  const named: Column<Row>[] = [
    {
      heading: "Skill",
      cell: (row) => <Link href={skillPath(row.skill)}>{row.skill}</Link>,
      className: "w-1/3 min-w-48",
    },
    {
      heading: "Key",
      cell: (row) => <Link href={`/settings/keys/${row.keyId}`}>{row.keyName}</Link>,
      className: "w-1/4 min-w-40",
    },
  ];
  return (
    <Card
      title={`${title} (${formatNumber(total)})`}
      hint={total > rows.length ? `${hint} These are the ${rows.length} largest.` : hint}
      flush
    >
      {total === 0 ? (
        <p className="px-4 pb-4 text-muted">None in the last 90 days.</p>
      ) : (
        <Table label={title} rows={rows} columns={[...named, ...columns]} />
      )}
    </Card>
  );
}

export default async function EvidencePage(): Promise<ReactNode> {
  const { db, actor } = await viewer("curate");
  const { oneKey, bursts, dissent } = await evidenceFlags(db, actor);
  return (
    <>
      <p className="text-muted">A flag changes no score. Open the key to see what untrusting it would do.</p>
      <Flags
        title="A reporter disagrees with the others"
        hint={`By ${RULES.dissentPoints} points of success, beyond chance, or by ${RULES.dissentStars} in average rating.`}
        rows={dissent}
        columns={[
          { heading: "Its runs", cell: (row) => formatNumber(row.runs), figure: true },
          { heading: "Its success", cell: (row) => formatPercent(row.successRate), figure: true },
          { heading: "Others' success", cell: (row) => formatPercent(row.othersSuccessRate), figure: true },
          { heading: "Its rating", cell: (row) => formatNumber(row.avgRating, 1), figure: true },
          { heading: "Others' rating", cell: (row) => formatNumber(row.othersAvgRating, 1), figure: true },
        ]}
      />
      <Flags
        title="A sudden burst"
        hint={`One day has ${RULES.burstRuns} runs or more, and ${RULES.burstFactor} times the average of the other days.`}
        rows={bursts}
        columns={[
          { heading: "Day", cell: (row) => formatDay(row.day), figure: true },
          { heading: "Runs that day", cell: (row) => formatNumber(row.dayRuns), figure: true },
          { heading: "From this key", cell: (row) => formatNumber(row.runs), figure: true },
          { heading: "In 90 days", cell: (row) => formatNumber(row.skillRuns), figure: true },
        ]}
      />
      <Flags
        title="The score rests on one key"
        hint={`One key sent ${formatPercent(RULES.oneKeyShare)} or more of the counted runs.`}
        rows={oneKey}
        columns={[
          { heading: "Its share", cell: (row) => formatPercent(row.runs / row.skillRuns), figure: true },
          { heading: "Counted runs", cell: (row) => formatNumber(row.skillRuns), figure: true },
        ]}
      />
    </>
  );
}
