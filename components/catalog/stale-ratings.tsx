import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { CellBar } from "@/components/ui/cell-bar";
import { DataTable } from "@/components/ui/data-table";
import { Link, withQuery } from "@/components/ui/link";
import { type RatedResult, STALE } from "@/lib/catalog/views/quality-against-results";
import { formatNumber, formatPercent } from "@/lib/common/format";
import { skillPath } from "@/lib/common/skill-id";
import { PROVISIONAL_BELOW } from "@/lib/core/score/score";

export function StaleRatings({ stale, asOf }: { stale: RatedResult[]; asOf?: string }): ReactNode {
  const rule = `A composite of ${STALE.composite} or more, yet under ${formatPercent(STALE.successRate)} success in ${PROVISIONAL_BELOW} or more runs. Most failures first. Read the runs' reasons, then mend or re-rate.`;
  const worst = stale.toSorted((a, b) => b.runs - b.passes - (a.runs - a.passes));
  return (
    <Card title="Ratings that look stale" hint={rule} flush>
      {worst.length === 0 ? (
        <p className="px-4 pb-4 text-muted">No skill rates well and keeps failing.</p>
      ) : (
        <DataTable
          name="stale"
          label="Ratings that look stale"
          rows={worst}
          columns={[
            {
              heading: "Skill",
              value: ({ slug }) => slug,
              cell: ({ slug }) => <Link href={withQuery(skillPath(slug), { asOf })}>{slug}</Link>,
            },
            {
              heading: "Composite",
              figure: true,
              value: ({ composite }) => composite,
              cell: ({ composite }) => <CellBar share={composite}>{formatNumber(composite, 3)}</CellBar>,
            },
            {
              heading: "Success",
              figure: true,
              value: ({ passes, runs }) => passes / runs,
              cell: ({ passes, runs }) => <CellBar share={passes / runs}>{formatPercent(passes / runs)}</CellBar>,
            },
            {
              heading: "Failed",
              figure: true,
              value: ({ passes, runs }) => `${formatNumber(runs - passes)} of ${formatNumber(runs)}`,
            },
            { heading: "Score", figure: true, value: ({ score }) => score },
          ]}
        />
      )}
    </Card>
  );
}
