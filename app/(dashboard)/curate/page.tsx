import type { Metadata } from "next";
import type { ReactNode } from "react";
import { viewer } from "@/app/_edge/viewer";
import { Card } from "@/components/ui/card";
import { type DataColumn, DataTable } from "@/components/ui/data-table";
import { Link } from "@/components/ui/link";
import { listKeys } from "@/lib/accounts/keys/list-keys";
import { formatDay } from "@/lib/common/days";
import { formatNumber, formatPercent } from "@/lib/common/format";
import { skillPath } from "@/lib/common/skill-id";
import { type EvidenceFlags, evidenceFlags, FLAG_RULES as RULES } from "@/lib/curation/evidence-flags";

export const metadata: Metadata = { title: "Evidence to check" };

function Flags<Row extends EvidenceFlags["oneKey"][number]>({
  name,
  mine,
  title,
  hint,
  rows,
  columns,
}: {
  name: string;
  /** The ids of the keys whose pages the viewer may open. */
  mine: Set<number>;
  title: string;
  hint: string;
  rows: Row[];
  columns: DataColumn<Row>[];
}): ReactNode {
  const total = rows.length;
  const named: DataColumn<Row>[] = [
    {
      heading: "Skill",
      value: (row) => row.skill,
      cell: (row) => <Link href={skillPath(row.skill)}>{row.skill}</Link>,
      className: "w-1/3 min-w-48",
    },
    {
      heading: "Key",
      value: (row) => row.keyName,
      cell: (row) =>
        mine.has(row.keyId) ? (
          <Link href={`/settings/keys/${row.keyId}`}>{row.keyName}</Link>
        ) : (
          <>
            {row.keyName} <span className="text-xs text-muted">(not yours to change)</span>
          </>
        ),
      className: "w-1/4 min-w-40",
    },
  ];
  return (
    <Card title={`${title} (${formatNumber(total)})`} hint={hint} flush>
      {total === 0 ? (
        <p className="px-4 pb-4 text-muted">None in the last 90 days.</p>
      ) : (
        <DataTable name={name} label={title} rows={rows} columns={[...named, ...columns]} />
      )}
    </Card>
  );
}

export default async function EvidencePage(): Promise<ReactNode> {
  const { db, actor } = await viewer("curate");
  const { oneKey, bursts, dissent } = await evidenceFlags(db, actor);
  const mine = new Set((await listKeys(db, actor)).filter(({ manageable }) => manageable).map(({ id }) => id));
  return (
    <>
      <p className="text-muted">A flag changes no score. Open the key to see what untrusting it would do.</p>
      <Flags
        title="A reporter disagrees with the others"
        hint={`By ${RULES.dissentPoints} points of success, beyond chance, or by ${RULES.dissentStars} in average rating.`}
        name="dissent"
        mine={mine}
        rows={dissent}
        columns={[
          { heading: "Its runs", value: (row) => formatNumber(row.runs), figure: true },
          { heading: "Its success", value: (row) => formatPercent(row.successRate), figure: true },
          { heading: "Others' success", value: (row) => formatPercent(row.othersSuccessRate), figure: true },
          { heading: "Its rating", value: (row) => formatNumber(row.avgRating, 1), figure: true },
          { heading: "Others' rating", value: (row) => formatNumber(row.othersAvgRating, 1), figure: true },
        ]}
      />
      <Flags
        title="A sudden burst"
        hint={`One day has ${RULES.burstRuns} runs or more, and ${RULES.burstFactor} times the average of the other days.`}
        name="bursts"
        mine={mine}
        rows={bursts}
        columns={[
          { heading: "Day", value: (row) => formatDay(row.day), figure: true },
          { heading: "Runs that day", value: (row) => formatNumber(row.dayRuns), figure: true },
          { heading: "From this key", value: (row) => formatNumber(row.runs), figure: true },
          { heading: "In 90 days", value: (row) => formatNumber(row.skillRuns), figure: true },
        ]}
      />
      <Flags
        title="The score rests on one key"
        hint={`One key sent ${formatPercent(RULES.oneKeyShare)} or more of the counted runs.`}
        name="one-key"
        mine={mine}
        rows={oneKey}
        columns={[
          { heading: "Its share", value: (row) => formatPercent(row.runs / row.skillRuns), figure: true },
          { heading: "Counted runs", value: (row) => formatNumber(row.skillRuns), figure: true },
        ]}
      />
    </>
  );
}
