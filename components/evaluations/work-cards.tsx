import type { ReactNode } from "react";
import { Excerpt } from "@/components/trials/excerpt";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Table } from "@/components/ui/table";
import { formatNumber } from "@/lib/common/format";
import type { Work } from "@/lib/evaluations/step-schemas";
import type { Trial } from "@/lib/trials/trial-record";

export function VerdictsCard({ trial }: { trial: Trial }): ReactNode {
  const scores = `Goal completion ${formatNumber(trial.goalCompletion, 1)}, instruction following ${formatNumber(trial.instructionFollowing, 1)}.`;
  return (
    <Card title={`Judged by ${trial.judge}`} hint={trial.error ?? scores} flush>
      <Table
        label={`Verdicts of ${trial.judge}`}
        rows={trial.criteria}
        columns={[
          {
            heading: "Verdict",
            cell: ({ score }) => <Badge tone={score ? "pass" : "fail"}>{score ? "Met" : "Missed"}</Badge>,
          },
          { heading: "Criterion", className: "min-w-40 wrap-anywhere", cell: ({ name }) => name },
          {
            heading: "Evidence",
            className: "min-w-48 whitespace-pre-wrap wrap-anywhere",
            cell: ({ evidence }) => evidence,
          },
          { heading: "Rubric", cell: ({ rubric }) => (rubric === "goalCompletion" ? "Goal" : "Instructions") },
          { heading: "Weight", figure: true, cell: ({ weight }) => weight },
        ]}
      />
    </Card>
  );
}

export function WorkCards({ work: { files, actions, answer } }: { work: Work }): ReactNode {
  const numbered = actions.map(({ tool, input, output }, index) => ({
    title: `${index + 1}. ${tool}: ${input}`,
    output,
  }));
  return (
    <div className="grid items-start gap-4 lg:grid-cols-2">
      <Card title="Files" hint={files.length === 0 && "It changed none."}>
        {files.map(({ path, change, content }) => (
          <Excerpt key={path} title={`${path} (${change})`} text={content} most={50_000} open={files.length <= 3} />
        ))}
      </Card>
      <Card title="Actions and reply" hint="The judge saw these without what mentions the skill.">
        {numbered.map(({ title, output }) => (
          <Excerpt key={title} title={title} text={output} />
        ))}
        <Excerpt title="Final reply" text={answer} most={50_000} open />
      </Card>
    </div>
  );
}
