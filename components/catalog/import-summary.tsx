import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import type { ImportReply } from "@/lib/catalog/importing/incoming";
import { formatNumber } from "@/lib/common/format";
import { skillPath } from "@/lib/common/skill-id";

const SHOWN = 100;

export function ImportSummary({ reply }: { reply: ImportReply }): ReactNode {
  const { imported, unchanged, rejected, warnings, skills, merges } = reply;
  const notices = [
    ...rejected.map((notice) => ({ ...notice, refused: true })),
    ...warnings.map((notice) => ({ ...notice, refused: false })),
  ];
  const tone = rejected.length === 0 ? "pass" : imported + unchanged > 0 ? "warn" : "fail";
  return (
    <div className="flex flex-col gap-3">
      <Notice
        tone={tone}
        title={`${formatNumber(imported)} imported, ${formatNumber(unchanged)} unchanged, ${formatNumber(rejected.length)} rejected`}
      >
        <p className="flex flex-wrap gap-x-3 wrap-anywhere">
          {skills.slice(0, 20).map((slug) => (
            <Link key={slug} href={`${skillPath(slug)}?tab=quality`}>
              {slug}
            </Link>
          ))}
        </p>
      </Notice>
      {merges.length > 0 && (
        <Notice title="Some runs were logged under another name">
          {merges.slice(0, 5).map(({ from, into }) => `${from} may be ${into}. `)}A curator can{" "}
          <Link href="/curate/names">merge them</Link>.
        </Notice>
      )}
      {notices.length > 0 && (
        <Table
          label="Rejections and warnings"
          rows={notices.slice(0, SHOWN)}
          columns={[
            {
              heading: "Outcome",
              cell: ({ refused }) => <Badge tone={refused ? "fail" : "warn"}>{refused ? "Rejected" : "Warning"}</Badge>,
            },
            { heading: "Place", cell: ({ skill, path }) => path || skill, className: "wrap-anywhere" },
            { heading: "Cause", cell: ({ message }) => message },
          ]}
        />
      )}
      {notices.length > SHOWN && <p className="text-muted">These are the first {SHOWN}. The command lists them all.</p>}
    </div>
  );
}
