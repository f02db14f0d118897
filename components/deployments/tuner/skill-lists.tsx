import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { formatNumber } from "@/lib/common/format";
import type { ListPage } from "@/lib/common/list";
import { plural } from "@/lib/common/text";
import { type Standing, standingAt } from "@/lib/core/gate/profile";
import { toThousandths } from "@/lib/core/quality/quality";
import type { HeldBack } from "@/lib/gate/preview/held-back";
import type { Mover } from "@/lib/gate/preview/preview-details";
import { HoldNote, SkillLink } from "../skill-link";
import { ExceptButton } from "./except-button";
import type { Draft } from "./use-draft";

const NO_EXCEPTION_LIFTS = ["unrated", "hard_gate", "blocked", "rolled_back", "rollout"];

export function MoversCard({
  draft,
  standing: { leaving, entering },
}: {
  draft: Draft;
  standing: Standing;
}): ReactNode {
  const { leavingSkills, enteringSkills, leavingRuns } = draft.preview;
  const { profile, minQuality } = draft.preview;
  const listed = standingAt(profile, toThousandths(minQuality));
  const moves = [
    leaving && `${plural(leaving, "skill")} would leave`,
    entering && `${plural(entering, "skill")} would enter`,
  ];
  const hint = leavingSkills.length
    ? `Those leaving ran ${plural(leavingRuns, "time")} in the last 30 days.`
    : "Compared with the live policy. Those with the most runs come first.";
  return (
    <Card flush title={moves.filter(Boolean).join(", ") || "No skill would leave or enter"} hint={hint}>
      <div aria-busy={draft.isStale} className="transition-opacity aria-busy:opacity-60 lg:min-h-108">
        {listed.leaving + listed.entering === 0 ? (
          <p className="grid min-h-24 place-items-center p-6 text-center text-muted">
            Move the slider or change a rule to see which skills it touches, and why.
          </p>
        ) : (
          <>
            <SkillRows
              label="Skills that would leave"
              list="leaving"
              draft={draft}
              rows={leavingSkills}
              total={listed.leaving}
            />
            <SkillRows
              label="Skills that would enter"
              list="entering"
              draft={draft}
              rows={enteringSkills}
              total={listed.entering}
            />
          </>
        )}
      </div>
    </Card>
  );
}

export function HeldCard({
  draft,
  held: { total: count, running, rows },
}: {
  draft: Draft;
  held: HeldBack["held"];
}): ReactNode {
  const hint = running
    ? `${formatNumber(running)} of them ran in the last 30 days. Machines that follow this deployment lose them at their next sync; copies elsewhere stay.`
    : "None of them has reported a run in the last 30 days.";
  return (
    <Card flush={count > 0} title={`${plural(count, "skill")} held back now`} hint={count > 0 && hint}>
      {count === 0 ? (
        <p className="text-muted">The live policy admits every imported skill.</p>
      ) : (
        <SkillRows label="Skills held back now" list="held" draft={draft} rows={rows} total={count} />
      )}
    </Card>
  );
}

export function PendingCard({ draft, pending }: { draft: Draft; pending: HeldBack["pending"] }): ReactNode {
  return (
    <Card
      flush
      title={`${plural(pending.total, "newer version")} pending`}
      hint="An older version that passes is served meanwhile."
    >
      <SkillRows label="Pending versions" list="pending" draft={draft} {...pending} />
    </Card>
  );
}

export function LopsidedCard({ draft }: { draft: Draft }): ReactNode {
  const { count, examples } = draft.preview.lopsided;
  if (count === 0) return null;
  return (
    <Card
      flush
      title={`${plural(count, "admitted skill")} with one very low rating`}
      hint="Good ratings in the other dimensions hide it. To keep such skills out, set a floor under Other rules."
    >
      <DataTable
        compact
        label="Skills with one very low rating"
        name="low"
        rows={examples}
        total={count}
        load={draft.pages("lopsided")}
        columns={[
          { heading: "Skill", value: ({ id }) => id, cell: ({ id }) => <SkillLink id={id} tab="quality" /> },
          { heading: "Dimension", value: ({ dimension }) => dimension.replace("_", " ") },
          {
            heading: "Rating",
            figure: true,
            value: ({ rating }) => rating,
            cell: ({ rating }) => formatNumber(rating, 3),
          },
        ]}
      />
    </Card>
  );
}

interface RowsProps extends ListPage<Mover> {
  label: string;
  list: "leaving" | "entering" | "held" | "pending";
  draft: Draft;
}

function SkillRows({ label, list, draft, rows, total }: RowsProps): ReactNode {
  if (total === 0) return null;
  const skill = ({ id, versionId, version, quality, hold }: Mover): ReactNode => (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
      <div className="flex min-w-0 flex-1 basis-32 flex-col items-start gap-0.5">
        <SkillLink id={id} tab="quality" digest={version} />
        {hold ? (
          <HoldNote hold={hold} />
        ) : (
          <Badge tone="pass">Would enter at {formatNumber(quality?.composite, 3)}</Badge>
        )}
      </div>
      {!NO_EXCEPTION_LIFTS.includes(hold?.rule ?? "") && (
        <ExceptButton draft={draft} exception={{ action: hold ? "admit" : "block", skill: id, versionId, version }} />
      )}
    </div>
  );
  return (
    <DataTable
      compact
      {...{ label, rows, total }}
      name={list}
      load={draft.pages(list)}
      columns={[
        {
          heading: list === "leaving" || list === "entering" ? `Skill ${list}` : "Skill",
          value: ({ id }) => id,
          cell: skill,
          className: "w-full",
        },
        { heading: "Version", hidden: true, value: ({ version }) => version },
        { heading: "Composite", hidden: true, value: ({ quality }) => quality?.composite },
        { heading: "Why", hidden: true, value: ({ hold }) => hold?.message },
        {
          heading: "Runs",
          figure: true,
          value: ({ recentRuns }) => recentRuns,
          cell: ({ recentRuns }) => formatNumber(recentRuns),
        },
      ]}
    />
  );
}
