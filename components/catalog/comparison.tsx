import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Table } from "@/components/ui/table";
import { shortDigest, type Version } from "@/lib/catalog/versions";
import type { Comparison } from "@/lib/catalog/views/compare-versions";
import { visible } from "@/lib/catalog/views/visible";
import { formatSigned } from "@/lib/common/format";
import { DIMENSIONS, displayComposite, type Ratings, weightedSum } from "@/lib/core/quality/quality";
import type { Finding } from "@/lib/quality/evaluator/score";
import { FindingSummary } from "./finding-summary";
import { Hunks } from "./hunks";
import { DIMENSION_LABELS, formatRating } from "./labels";

const MEASURES: [string, (ratings: Ratings) => number][] = [
  ...DIMENSIONS.map((name): [string, (ratings: Ratings) => number] => [
    DIMENSION_LABELS[name],
    (ratings) => ratings[name],
  ]),
  ["Composite", (ratings) => Math.round(displayComposite(weightedSum(ratings)) * 1000)],
];

function Findings({ title, findings, version }: { title: string; findings: Finding[]; version: Version }): ReactNode {
  if (findings.length === 0) return null;
  return (
    <Card title={`${title}: ${findings.length}`} flush>
      {findings.map((finding) => (
        <div key={finding.fingerprint} className="flex flex-col gap-1 border-t px-4 py-3">
          <FindingSummary finding={finding} version={version} />
        </div>
      ))}
    </Card>
  );
}

export function VersionComparison({
  from,
  to,
  comparison,
}: {
  from: Version;
  to: Version;
  comparison: Comparison;
}): ReactNode {
  const rows = MEASURES.map(([label, read]) => ({
    label,
    before: from.ratings && read(from.ratings),
    after: to.ratings && read(to.ratings),
  }));
  return (
    <>
      <Card title={`From ${shortDigest(from.digest)} to ${shortDigest(to.digest)}`} flush>
        <Table
          label="Ratings of the two versions"
          rows={rows}
          columns={[
            { heading: "Dimension", cell: ({ label }) => label },
            { heading: "Before", figure: true, cell: ({ before }) => formatRating(before) },
            { heading: "After", figure: true, cell: ({ after }) => formatRating(after) },
            {
              heading: "Change",
              figure: true,
              cell: ({ before, after }) =>
                formatSigned(before === null || after === null ? null : (after - before) / 1000, 3),
            },
          ]}
        />
      </Card>
      <Findings title="New findings" findings={comparison.introduced} version={to} />
      {comparison.files.map(({ path, change, hunks }) => (
        <Card
          key={path}
          title={<span className="wrap-anywhere">{visible(path)}</span>}
          actions={<Badge>{change}</Badge>}
          flush
        >
          {hunks && <Hunks hunks={hunks} />}
          {!hunks?.length && (
            <p className="px-4 pb-3 text-muted">
              {hunks
                ? "No line differs: it is empty, or only its line endings or encoding changed."
                : "Not shown: it is binary, or too large to compare here."}
            </p>
          )}
        </Card>
      ))}
      <Findings title="Mended findings" findings={comparison.mended} version={from} />
    </>
  );
}
