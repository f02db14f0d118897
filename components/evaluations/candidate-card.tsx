import { parsePatch } from "diff";
import type { ReactNode } from "react";
import { Hunks } from "@/components/catalog/hunks";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { formatSigned } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { ImprovementReport } from "@/lib/evaluations/improve/report";
import type { Evidence } from "@/lib/evaluations/improve/schemas";
import { CASE_WORDS, EVIDENCE_WORDS } from "@/lib/evaluations/improve/words";

export function EvidenceList({ id, evidence }: { id: number; evidence: Evidence[] }): ReactNode {
  return (
    <ul className="flex flex-col gap-1.5">
      {evidence.map(({ id: key, kind, summary, solve }) => (
        <li key={key} className="wrap-anywhere">
          <Badge>{EVIDENCE_WORDS[kind]}</Badge> {summary}{" "}
          {solve && <Link href={`/evaluations/${id}/solves/${solve}`}>See the solve</Link>}
        </li>
      ))}
    </ul>
  );
}

interface Props {
  id: number;
  report: ImprovementReport;
  candidate: ImprovementReport["candidates"][number];
  children?: ReactNode;
}

/** One edit as a diff, with the evidence that it answers. */
export function CandidateCard({ id, report, candidate, children }: Props): ReactNode {
  const { number, summary, answers, patch, refusals, gain } = candidate;
  const isWinner = number === report.proof?.candidate;
  const chosenOn = plural(report.split.choose, CASE_WORDS[report.target]);
  const badge =
    refusals.length > 0 ? (
      <Badge tone="fail">Refused</Badge>
    ) : (
      report.conclusion && <Badge tone={isWinner ? "accent" : "neutral"}>{isWinner ? "Chosen" : "Not chosen"}</Badge>
    );
  return (
    <Card
      title={`Candidate ${number}`}
      hint={gain !== null && `${formatSigned(gain)} points on the ${chosenOn} kept for choosing.`}
      actions={badge}
      flush
    >
      <div className="flex flex-col gap-2 px-4 pb-3 wrap-anywhere">
        <p>
          <span className="text-muted">The model says:</span> {summary}
        </p>
        {refusals.length > 0 && <p className="font-medium">{refusals.join(" ")}</p>}
      </div>
      {patch && <Hunks whole hunks={parsePatch(patch.replaceAll("\r\n", "\n"))[0]?.hunks ?? []} />}
      {answers.length > 0 && (
        <div className="border-t px-4 py-3">
          <h3 className="mb-1.5 text-xs font-medium text-muted">The evidence that it answers</h3>
          <EvidenceList id={id} evidence={answers} />
        </div>
      )}
      {children}
    </Card>
  );
}
