import type { ReactNode } from "react";
import type { Tone } from "@/components/ui/badge";
import { Link, withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { formatNumber } from "@/lib/common/format";
import { skillPath } from "@/lib/common/skill-id";
import { plural } from "@/lib/common/text";
import type { FileReport } from "./use-look";
import { uploadPath } from "./words";

export const WHY_UNCOUNTED = {
  runs: "A run counts when its outcome is known, its sender is trusted, and it lies in the last 90 days.",
  trials: "A trial counts when it has no error and its sender is trusted.",
};

function toneOf({ accepted, updated, duplicates, counting, rejected, warnings, tasks }: FileReport): Tone {
  const taken = accepted + updated + duplicates + (tasks ? tasks.accepted + tasks.updated + tasks.duplicates : 0);
  if (taken === 0) return "fail";
  if (rejected.length + warnings.length > 0 || (accepted + updated > 0 && counting === 0)) return "warn";
  return counting > 0 ? "pass" : "accent";
}

function titleOf({ accepted, updated, duplicates, rejected, tasks }: FileReport): string {
  const added = tasks
    ? `${plural(accepted, "trial")} and ${plural(tasks.accepted, "task")} added`
    : `${formatNumber(accepted)} accepted`;
  const [u, d, r] = [updated + (tasks?.updated ?? 0), duplicates + (tasks?.duplicates ?? 0), rejected.length].map(
    (count) => formatNumber(count),
  );
  return `${added}, ${u} updated, ${d} already known, ${r} refused`;
}

/** Green only where something counts, and nothing was refused or doubted. */
export function StoredNotice({ report }: { report: FileReport }): ReactNode {
  const { upload, counting, replaced, skills, dates, accepted } = report;
  const asOf = counting === 0 && accepted > 0 && dates.undated === 0 ? dates.last : null;
  return (
    <Notice tone={toneOf(report)} title={titleOf(report)}>
      <p>
        {counting > 0 ? `${plural(counting, "row counts", "rows count")} today.` : "Nothing new counts today."}
        {counting === 0 && accepted > 0 && ` ${WHY_UNCOUNTED[skills ? "trials" : "runs"]}`}
        {replaced.length > 0 && ` It replaced upload ${replaced.join(" and ")}.`}
      </p>
      <div className="mt-1 flex flex-wrap gap-x-4">
        {skills?.map((skill) => (
          <Link key={skill} href={withQuery(skillPath(skill), { tab: "evaluation" })}>
            {skill}
          </Link>
        ))}
        {!skills && (
          <Link href={withQuery("/", { sort: "results", asOf })}>See the leaderboard{asOf && ` as of ${asOf}`}</Link>
        )}
        {upload && <Link href={uploadPath(upload)}>Withdraw or replace upload {upload}</Link>}
      </div>
    </Notice>
  );
}
