import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Table } from "@/components/ui/table";
import { type AnswerRate, USES_LOOKED_AT } from "@/lib/agents/connection-status";
import { formatNumber, formatPercent, MISSING } from "@/lib/common/format";

const WAYS = {
  before: "Before the answer",
  after: "After the answer",
  instruction: "By an instruction",
  never: "Never",
};

export function AnswerRates({ rates }: { rates: AnswerRate[] }): ReactNode {
  const hint = `An agent may ignore the question, and only a run with an outcome is scored. From everyone's latest ${formatNumber(USES_LOOKED_AT)} uses that a hook saw.`;
  return (
    <Card title="How often agents give an outcome" hint={hint} flush>
      <Table
        label="Uses that got an outcome"
        rows={rates}
        columns={[
          { heading: "Agent", cell: ({ agent }) => agent ?? MISSING },
          { heading: "Asked", cell: ({ asked }) => (asked ? WAYS[asked] : MISSING) },
          { heading: "Share", figure: true, cell: ({ answered, uses }) => formatPercent(answered / uses) },
          { heading: "Uses", figure: true, cell: ({ uses }) => formatNumber(uses) },
          { heading: "With an outcome", figure: true, cell: ({ answered }) => formatNumber(answered) },
          { heading: "Interrupted", figure: true, cell: ({ interrupted }) => formatNumber(interrupted) },
        ]}
      />
    </Card>
  );
}
