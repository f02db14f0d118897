import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Stats } from "@/components/ui/stats";
import { Table } from "@/components/ui/table";
import { formatInterval, formatNumber, formatSigned } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { Proof } from "@/lib/evaluations/improve/schemas";
import { CASE_WORDS, tokenChanges } from "@/lib/evaluations/improve/words";
import { CandidateCard, EvidenceList } from "./candidate-card";
import { type DecisionProps, ProposalDecision } from "./proposal-decision";
import { Lines } from "./run-notices";

function HeldOutCard({ id, word, proof }: { id: number; word: string; proof: Proof }): ReactNode {
  const score = ({ score, solves: [first, ...more] }: Proof["pairs"][number]["before"]): ReactNode => {
    const link = (solve: string, text: string): ReactNode => (
      <Link key={solve} href={`/evaluations/${id}/solves/${solve}`}>
        {text}
      </Link>
    );
    if (!first) return formatNumber(score, 1);
    if (more.length === 0) return link(first, formatNumber(score, 1));
    return (
      <>
        {formatNumber(score, 1)}
        <span className="flex flex-wrap justify-end gap-x-2 text-xs">
          {[first, ...more].map((solve, index) => link(solve, `solve ${index + 1}`))}
        </span>
      </>
    );
  };
  return (
    <Card title={`Held-out ${word}s`} hint="The proposer never saw these, and they played no part in the choice." flush>
      <Table
        label={`Held-out ${word}s`}
        rows={proof.pairs}
        columns={[
          {
            heading: word === "task" ? "Task" : "Prompt",
            className: "min-w-28 wrap-anywhere",
            cell: ({ name }) => name,
          },
          { heading: "Before", figure: true, cell: ({ before }) => score(before) },
          { heading: "After", figure: true, cell: ({ after }) => score(after) },
          { heading: "Change", figure: true, cell: ({ before, after }) => formatSigned(after.score - before.score) },
        ]}
      />
    </Card>
  );
}

/** The verdict, and the edit that was tested as a diff to decide on. */
export function ImprovementVerdict(props: DecisionProps): ReactNode {
  const { id, report } = props;
  const { conclusion, proven, proof, candidates, target } = report;
  const winner = candidates.find(({ number }) => number === proof?.candidate);
  if (!conclusion) return null;
  return (
    <>
      <Notice tone={proven ? "pass" : "neutral"}>
        <Lines texts={[conclusion]} />
      </Notice>
      {proof && winner && (
        <>
          <Stats
            items={[
              {
                label: "Gain, in points",
                value: formatSigned(proof.effect.gain),
                hint: `95% interval ${formatInterval(proof.effect.interval, { signed: true })}`,
              },
              {
                label: "Score with the edit",
                value: formatNumber(proof.effect.after, 1),
                hint: `${formatNumber(proof.effect.before, 1)} without it`,
              },
              ...tokenChanges(winner, proof, target).map(([label, value, hint]) => ({ label, value, hint })),
            ]}
          />
          <CandidateCard id={id} report={report} candidate={winner}>
            <ProposalDecision {...props} />
          </CandidateCard>
        </>
      )}
    </>
  );
}

/** All that led to the verdict. */
export function ImprovementDetails({ id, report }: Pick<DecisionProps, "id" | "report">): ReactNode {
  const { proof, candidates, evidence, dropped, split, target } = report;
  const word = CASE_WORDS[target];
  return (
    <>
      {proof && <HeldOutCard id={id} word={word} proof={proof} />}
      {candidates
        .filter(({ number }) => number !== proof?.candidate)
        .map((candidate) => (
          <CandidateCard key={candidate.number} id={id} report={report} candidate={candidate} />
        ))}
      {evidence.length > 0 && (
        <Card
          title="What the proposer was shown"
          hint={`From ${plural(split.learn, word)}, the skill's findings, and the reasons that failed runs gave.`}
        >
          <EvidenceList id={id} evidence={evidence} />
        </Card>
      )}
      {dropped.length > 0 && (
        <Card title="Tasks that were dropped">
          <Lines texts={dropped} />
        </Card>
      )}
    </>
  );
}
