import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Scroller } from "@/components/ui/table";
import { formatNumber } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { Standing } from "@/lib/core/gate/profile";
import type { HeldBack } from "@/lib/gate/preview/held-back";
import type { Mover } from "@/lib/gate/preview/preview-details";
import { HoldNote, SkillLink } from "../skill-link";
import { ExceptButton } from "./except-button";
import type { Draft } from "./use-draft";

type Row = Omit<Mover, "recentRuns" | "lastRun"> & Partial<Mover>;

const NO_EXCEPTION_LIFTS = ["unrated", "hard_gate", "blocked"];

export function MoversCard({
  draft,
  standing: { leaving, entering },
}: {
  draft: Draft;
  standing: Standing;
}): ReactNode {
  const { leavingSkills, enteringSkills, leavingRuns } = draft.preview;
  const rows = [...leavingSkills, ...enteringSkills];
  const moves = [
    leaving && `${plural(leaving, "skill")} would leave`,
    entering && `${plural(entering, "skill")} would enter`,
  ];
  const hint = leavingSkills.length
    ? `Those leaving ran ${plural(leavingRuns, "time")} in the last 30 days. Installed skills make no queries, so look here too.`
    : "Against the live policy, the most run first.";
  return (
    <Card flush title={moves.filter(Boolean).join(", ") || "No skill would leave or enter"} hint={hint}>
      <div aria-busy={draft.isStale} className="h-108 border-t transition-opacity aria-busy:opacity-60 max-lg:h-auto">
        {rows.length === 0 ? (
          <p className="grid h-full place-items-center p-6 text-center text-muted">
            Move the slider or change a rule to see which skills it touches, and why.
          </p>
        ) : (
          <SkillRows
            label="Skills that would leave or enter"
            draft={draft}
            rows={rows}
            total={draft.isStale ? 0 : leaving + entering}
          />
        )}
      </div>
    </Card>
  );
}

export function HeldCard({
  draft,
  held: { count, running, skills },
}: {
  draft: Draft;
  held: HeldBack["held"];
}): ReactNode {
  const hint = running
    ? `${formatNumber(running)} of them ran in the last 30 days. The gate cannot reach installed copies: remove them by hand.`
    : "None of them has reported a run in the last 30 days.";
  return (
    <Card flush={count > 0} title={`${plural(count, "skill")} held back now`} hint={count > 0 && hint}>
      {count === 0 ? (
        <p className="text-muted">The live policy admits every imported skill.</p>
      ) : (
        <div className="border-t">
          <SkillRows label="Skills held back now" draft={draft} rows={skills} total={count} />
        </div>
      )}
    </Card>
  );
}

export function PendingCard({ draft, pending }: { draft: Draft; pending: HeldBack["pending"] }): ReactNode {
  return (
    <Card
      flush
      title={`${plural(pending.count, "newer version")} pending`}
      hint="An older version that passes is served meanwhile."
    >
      <div className="border-t">
        <SkillRows label="Pending versions" draft={draft} rows={pending.skills} total={pending.count} />
      </div>
    </Card>
  );
}

function SkillRows({
  label,
  draft,
  rows,
  total,
}: {
  label: string;
  draft: Draft;
  rows: Row[];
  total: number;
}): ReactNode {
  return (
    <Scroller label={label} className="max-h-107.5">
      <ul className="divide-y">
        {rows.map(({ id, versionId, version, quality, hold, recentRuns }) => (
          <li key={id} className="flex flex-wrap items-center gap-x-3 gap-y-2 px-4 py-2">
            <div className="flex min-w-0 flex-1 basis-32 flex-col items-start gap-0.5">
              <SkillLink id={id} tab="quality" digest={version} />
              {hold ? (
                <HoldNote hold={hold} />
              ) : (
                <Badge tone="pass">Would enter at {formatNumber(quality?.composite, 3)}</Badge>
              )}
            </div>
            {recentRuns !== undefined && (
              <span className={`text-xs tabular-nums ${recentRuns ? "font-medium" : "text-muted"}`}>
                {plural(recentRuns, "run")}
              </span>
            )}
            {NO_EXCEPTION_LIFTS.includes(hold?.rule ?? "") ? (
              <span className="w-14" />
            ) : (
              <ExceptButton
                draft={draft}
                exception={{ action: hold ? "admit" : "block", skill: id, versionId, version }}
              />
            )}
          </li>
        ))}
        {total > rows.length && (
          <li className="px-4 py-2 text-xs text-muted">And {formatNumber(total - rows.length)} more.</li>
        )}
      </ul>
    </Scroller>
  );
}
