import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { DataTable } from "@/components/ui/data-table";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { pageWords } from "@/components/ui/page-words";
import type { ImportReply } from "@/lib/catalog/importing/incoming";
import { formatNumber } from "@/lib/common/format";
import { skillPath } from "@/lib/common/skill-id";
import { plural } from "@/lib/common/text";

const TONES = {
  Rejected: "fail",
  Blocked: "fail",
  Warning: "warn",
  "Other name": "warn",
  Imported: "pass",
} satisfies Record<string, Tone>;

interface Row {
  outcome: keyof typeof TONES;
  place: string;
  href?: string;
  note?: string;
}

/** What needs attention comes first. */
function rowsOf({ rejected, blocked, warnings, merges, skills }: ImportReply): Row[] {
  const noticed = (outcome: Row["outcome"], notices: ImportReply["warnings"]): Row[] =>
    notices.map(({ skill = "", path, message }) => ({
      outcome,
      place: skill || path,
      note: pageWords(skill && path ? `${message} (${path})` : message),
    }));
  const stored = (id: string) => ({ place: id, href: `${skillPath(id)}?tab=quality` });
  const isBlocked = new Set(blocked);
  return [
    ...noticed("Rejected", rejected),
    ...blocked.map((id): Row => ({ outcome: "Blocked", ...stored(id), note: "Its safety or executability is 0." })),
    ...noticed("Warning", warnings),
    ...merges.map(
      ({ from, into }): Row => ({
        outcome: "Other name",
        ...stored(into),
        note: `Runs logged as ${from} may belong to it.`,
      }),
    ),
    ...skills.filter((id) => !isBlocked.has(id)).map((id): Row => ({ outcome: "Imported", ...stored(id) })),
  ];
}

export function ImportSummary({ reply }: { reply: ImportReply }): ReactNode {
  const { imported, unchanged, rejected, blocked, merges } = reply;
  const rows = rowsOf(reply);
  const isInVain = rejected.length + blocked.length > 0 && imported + unchanged <= blocked.length;
  const tone = isInVain ? "fail" : rows.some(({ outcome }) => outcome !== "Imported") ? "warn" : "pass";
  return (
    <div className="flex flex-col gap-3">
      <Notice
        tone={tone}
        title={`${formatNumber(imported)} imported, ${formatNumber(unchanged)} unchanged, ${formatNumber(rejected.length)} rejected`}
      >
        {blocked.length > 0 &&
          `${plural(blocked.length, "skill is", "skills are")} stored but blocked: no list shows a blocked version, and no deployment serves it. Open one to see why.`}
      </Notice>
      {merges.length > 0 && (
        <Notice title="Some runs were logged under another name">
          A curator can <Link href="/curate/names">merge them</Link>.
        </Notice>
      )}
      {rows.length > 0 && (
        <div className="-mx-4">
          <DataTable
            label="What became of each skill"
            name="imported"
            rows={rows}
            columns={[
              {
                heading: "Skill or file",
                className: "wrap-anywhere",
                value: ({ place }) => place,
                cell: ({ place, href }) => (href ? <Link href={href}>{place}</Link> : place),
              },
              {
                heading: "Outcome",
                value: ({ outcome }) => outcome,
                cell: ({ outcome }) => <Badge tone={TONES[outcome]}>{outcome}</Badge>,
              },
              { heading: "Note", className: "min-w-56", value: ({ note }) => note },
            ]}
          />
        </div>
      )}
    </div>
  );
}
