import type { ReactNode } from "react";
import { versionName } from "@/components/trials/view-form";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import { formatInterval, formatNumber, formatSigned } from "@/lib/common/format";
import type { Difference } from "@/lib/core/comparison/sequential";
import type { RolloutDetails, RunComparison } from "@/lib/rollouts/schemas";
import { VERDICT_TONES } from "./badges";
import { DifferenceChart } from "./difference-chart";

type Figures = RolloutDetails | RunComparison;
type Row = Pick<Difference, "version" | "against"> & Partial<Difference> & { label: string; digits?: number };

export function VerdictNotice({ figures, children }: { figures: Figures; children?: ReactNode }): ReactNode {
  const isCaution = "randomised" in figures && !figures.randomised && figures.verdict !== "too_early";
  return (
    <>
      <Notice tone={isCaution ? "warn" : VERDICT_TONES[figures.verdict]} title={figures.summary}>
        {children}
      </Notice>
      {figures.warnings.map(({ code, message }) => (
        <Notice key={code} tone="warn">
          {message}
        </Notice>
      ))}
    </>
  );
}

function rowsOf({ success, rating, tokens, counts: { version, against } }: Figures): Row[] {
  const count = (label: string, name: keyof typeof version): Row => ({
    label,
    version: version[name],
    against: against[name],
  });
  return [
    { label: "Success, %", digits: 1, ...success },
    { label: "Rating, 1 to 5", digits: 2, ...rating },
    { label: "Tokens a run", ...tokens },
    count("Runs", "uses"),
    count("With an outcome", "runs"),
    count("Succeeded", "passes"),
    count("Machine-days", "units"),
  ];
}

function DifferenceCell({ difference, interval, digits = 0 }: Row): ReactNode {
  if (difference === undefined) return null;
  return (
    <>
      <b className="font-semibold">{formatSigned(difference, digits)}</b>
      {interval && (
        <span className="block text-xs text-muted">{formatInterval(interval, { signed: true, digits })}</span>
      )}
    </>
  );
}

/** What a rollout's page and a skill's comparison share: both sides' figures, and the difference over time. */
export function RunFigures({ figures }: { figures: Figures }): ReactNode {
  const [version, against] = [versionName(figures.version), versionName(figures.against)];
  const isRollout = "state" in figures;
  const isRandomised = isRollout || figures.randomised;
  const hasCourse = figures.days.filter(({ difference }) => difference !== null).length > 1;
  return (
    <div className={`grid gap-5 ${hasCourse ? "lg:grid-cols-2" : ""}`}>
      {hasCourse && (
        <Card
          title="Difference in success, in points"
          hint={`${version} minus ${against}, over all runs up to each day. There is a verdict once the band leaves zero.`}
        >
          <DifferenceChart days={figures.days} />
        </Card>
      )}
      <Card
        title="Runs on each side"
        hint={`Trusted runs only, and only success decides. Under each difference is its 95% interval. A machine-day is one machine's runs in a day, or one run ${isRandomised ? "over MCP" : "that names no machine"}.`}
        flush
      >
        <Table
          label="Runs on each side"
          rows={rowsOf(figures)}
          columns={[
            { heading: "Measure", cell: ({ label }) => label },
            { heading: isRollout ? "New" : "This", figure: true, cell: (row) => formatNumber(row.version, row.digits) },
            {
              heading: isRollout ? "Proven" : "Other",
              figure: true,
              cell: (row) => formatNumber(row.against, row.digits),
            },
            { heading: "Difference", figure: true, cell: (row) => <DifferenceCell {...row} /> },
          ]}
        />
      </Card>
    </div>
  );
}
