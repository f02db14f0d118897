import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { Table } from "@/components/ui/table";
import { formatCompact, formatTime } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import { KIND_WORDS } from "@/lib/evaluations/report/report-schema";
import { statusWords } from "@/lib/evaluations/report/words";
import type { Listed } from "@/lib/evaluations/server/report";

const TONE_OF: Record<Listed["status"], Tone> = {
  queued: "neutral",
  running: "accent",
  done: "pass",
  over_budget: "warn",
  cancelled: "neutral",
  failed: "fail",
};

export function StatusBadge({ of }: { of: Pick<Listed, "status" | "brokenSteps" | "withdrawn"> }): ReactNode {
  if (of.withdrawn) return <Badge>Withdrawn</Badge>;
  return (
    <Badge tone={of.status === "done" && of.brokenSteps > 0 ? "warn" : TONE_OF[of.status]}>{statusWords(of)}</Badge>
  );
}

export function EvaluationList({ evaluations }: { evaluations: Listed[] }): ReactNode {
  return (
    <Table
      label="Evaluations"
      rows={evaluations}
      columns={[
        {
          heading: "Evaluation",
          className: "whitespace-nowrap",
          cell: ({ id, kind }) => (
            <Link href={`/evaluations/${id}`}>
              {KIND_WORDS[kind]} {id}
            </Link>
          ),
        },
        { heading: "Of", cell: ({ skills }) => (skills.length === 1 ? skills[0] : plural(skills.length, "skill")) },
        { heading: "Status", cell: (evaluation) => <StatusBadge of={evaluation} /> },
        { heading: "Started", className: "whitespace-nowrap", cell: ({ startedAt }) => formatTime(startedAt) },
        { heading: "By", cell: ({ startedBy }) => startedBy },
        { heading: "Tokens", figure: true, cell: ({ spent }) => formatCompact(spent.tokens) },
      ]}
    />
  );
}
