import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { CopyBlock } from "@/components/ui/copy-block";
import { DataTable } from "@/components/ui/data-table";
import { formatNumber } from "@/lib/common/format";
import { type UnknownSkill, USES_SEARCHED } from "@/lib/machines/overview";

export function UnknownCard({ skills }: { skills: UnknownSkill[] }): ReactNode {
  const hint = `Installed files that match no version here, and skills with no files here among the latest ${formatNumber(USES_SEARCHED)} uses. Machines send only names and digests.`;
  return (
    <Card title="Skills that the catalog lacks" hint={hint} flush>
      <DataTable
        label="Skills that the catalog lacks"
        name="unknown"
        rows={skills}
        columns={[
          { heading: "Name", value: ({ name }) => name },
          { heading: "Uses", figure: true, value: ({ uses }) => uses, cell: ({ uses }) => formatNumber(uses) },
          {
            heading: "Installed on",
            figure: true,
            value: ({ machines }) => machines,
            cell: ({ machines }) => formatNumber(machines),
          },
        ]}
      />
      <div className="flex flex-col gap-2 border-t p-4">
        <p>Its owner can submit one from their machine, with an author key from Settings:</p>
        <CopyBlock text="SKILLGAUGE_KEY=YOUR_AUTHOR_KEY skillgauge import ~/.claude/skills/NAME" />
      </div>
    </Card>
  );
}
