import type { ReactNode } from "react";
import { Link, withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import { formatNumber } from "@/lib/common/format";
import { skillPath } from "@/lib/common/skill-id";
import { plural } from "@/lib/common/text";
import { placeOf } from "@/lib/core/delta/words";
import type { ImportReply } from "@/lib/trials/reply-schemas";

const SHOWN = 50;

export function ImportResult({ reply }: { reply: ImportReply }): ReactNode {
  const { tasks, rejected, warnings, skills } = reply;
  const [updated, known] = [reply.updated + tasks.updated, reply.duplicates + tasks.duplicates];
  const stored = reply.accepted + tasks.accepted + updated + known;
  const title = `${plural(reply.accepted, "trial")} and ${plural(tasks.accepted, "task")} added, ${formatNumber(updated)} updated, ${formatNumber(known)} already known, ${formatNumber(rejected.length)} refused`;
  return (
    <div className="flex flex-col gap-3">
      <Notice tone={rejected.length === 0 ? "pass" : stored > 0 ? "warn" : "fail"} title={title}>
        <ul className="flex flex-wrap gap-x-4">
          {skills.slice(0, SHOWN).map((skill) => (
            <li key={skill}>
              <Link href={withQuery(skillPath(skill), { tab: "evaluation" })}>{skill}</Link>
            </li>
          ))}
        </ul>
      </Notice>
      {warnings.slice(0, SHOWN).map(({ file, message }) => (
        <Notice key={file + message} tone="warn">
          {file}: {message}
        </Notice>
      ))}
      {rejected.length > 0 && (
        <Table
          label="Refused"
          rows={rejected.slice(0, SHOWN)}
          columns={[
            { heading: "Place", cell: (row) => [row.file, placeOf(row), row.field].filter(Boolean).join(", ") },
            { heading: "Cause", cell: (row) => row.message },
          ]}
        />
      )}
      {rejected.length > SHOWN && (
        <p className="text-muted">These are the first {SHOWN}. The command lists them all.</p>
      )}
    </div>
  );
}
