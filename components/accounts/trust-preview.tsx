"use client";

import type { ReactNode } from "react";
import { DataTable } from "@/components/ui/data-table";
import { Link } from "@/components/ui/link";
import { formatNumber, formatSigned, MISSING } from "@/lib/common/format";
import { skillPath } from "@/lib/common/skill-id";
import { plural } from "@/lib/common/text";
import type { TrustPreview } from "@/lib/curation/preview-trust";

export function TrustPreviewTable({ preview }: { preview: TrustPreview }): ReactNode {
  const { runs, globalP90, moved, skills, trusted } = preview;
  const p90 =
    globalP90.before === globalP90.after
      ? "stay as it is"
      : `go from ${formatNumber(globalP90.before)} to ${formatNumber(globalP90.after)}`;
  return (
    <>
      <p className="px-4 pb-3">
        {plural(runs, "run")} of the last 90 days would {trusted ? "start" : "stop"} counting, {plural(moved, "score")}{" "}
        would move, and the global P90 would {p90}.
      </p>
      {moved > 0 && (
        <DataTable
          name="moved"
          label="Scores that would move"
          rows={skills}
          columns={[
            {
              heading: "Skill",
              value: (skill) => skill.id,
              cell: (skill) => <Link href={skillPath(skill.id)}>{skill.id}</Link>,
            },
            {
              heading: "Because of",
              value: (skill) => (skill.runs ? `${plural(skill.runs, "run")} of this key` : "the global P90"),
              className: "text-muted",
            },
            {
              heading: "Now",
              value: (skill) => skill.before,
              cell: (skill) => formatNumber(skill.before),
              figure: true,
            },
            {
              heading: "After",
              value: (skill) => skill.after,
              cell: (skill) => formatNumber(skill.after),
              figure: true,
            },
            {
              heading: "Change",
              cell: ({ before, after }) =>
                before === null || after === null ? MISSING : formatSigned(after - before, 0),
              figure: true,
            },
          ]}
        />
      )}
    </>
  );
}
