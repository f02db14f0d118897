import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { formatInterval, formatNumber, formatSigned, MISSING } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { Skill } from "@/lib/leaderboard/schemas";

/** Two intervals, with the decimals that it takes to see whether they overlap. */
export function formatIntervals(a: [number, number], b: [number, number]): string {
  const [start, end] = [Math.max(a[0], b[0]), Math.min(a[1], b[1])];
  const digits = [0, 1, 2, 3].find((places) => formatNumber(start, places) !== formatNumber(end, places)) ?? 0;
  return `${formatInterval(a, { digits })} and ${formatInterval(b, { digits })}`;
}

/** The score over a track from 0 to 100, with its interval as a band. */
export function ScoreFigure({ skill }: { skill: Skill }): ReactNode {
  if (skill.executionScore === null || !skill.interval)
    return <span className="inline-block w-7 text-right text-muted">{MISSING}</span>;
  const [low, high] = skill.interval;
  return (
    <span
      className="inline-flex items-center gap-2 tabular-nums"
      title={`95% interval ${formatInterval(skill.interval)}`}
    >
      <span
        data-figure="score"
        className={`w-7 text-right text-base font-semibold ${skill.provisional ? "text-muted" : ""}`}
      >
        {skill.executionScore}
      </span>
      <span aria-hidden="true" className="relative hidden h-1.5 w-20 rounded-full bg-sunken sm:block">
        <span
          className={`absolute inset-y-0 rounded-full ${skill.provisional ? "bg-faint/50" : "bg-accent/35"}`}
          style={{ left: `${low}%`, width: `${high - low}%` }}
        />
        <span
          className={`absolute -top-0.5 h-2.5 w-0.5 rounded ${skill.provisional ? "bg-muted" : "bg-accent"}`}
          style={{ left: `${skill.executionScore}%` }}
        />
      </span>
      <span className="w-11 text-left text-xs text-muted">{formatInterval(skill.interval)}</span>
    </span>
  );
}

export const VERDICTS: Record<NonNullable<Skill["deltaVerdict"]>, { label: string; tone: Tone }> = {
  helps: { label: "helps", tone: "pass" },
  hurts: { label: "hurts", tone: "fail" },
  no_clear_effect: { label: "no clear effect", tone: "neutral" },
  not_enough_evidence: { label: "too few tasks", tone: "neutral" },
};

export function describeDelta({ deltaVerdict, deltaTasks, deltaJoint }: Skill): string {
  if (!deltaVerdict) return "not evaluated";
  const evidence =
    deltaVerdict === "not_enough_evidence"
      ? `too few tasks (${deltaTasks})`
      : `${VERDICTS[deltaVerdict].label}, on ${plural(deltaTasks, "task")}`;
  return `${evidence}${deltaJoint ? ", jointly with other skills" : ""}`;
}

export function DeltaFigure({ skill }: { skill: Skill }): ReactNode {
  if (skill.delta === null || !skill.deltaVerdict)
    return (
      <span className="text-muted" title={describeDelta(skill)}>
        {MISSING}
      </span>
    );
  return (
    <span className="inline-flex flex-col items-end">
      <Badge tone={VERDICTS[skill.deltaVerdict].tone} title={describeDelta(skill)}>
        {formatSigned(skill.delta)}
        {skill.deltaJoint && " joint"}
        <span className="sr-only">{VERDICTS[skill.deltaVerdict].label}</span>
      </Badge>
      <span className="whitespace-nowrap text-xs text-muted" title="95% interval">
        {skill.deltaInterval && formatInterval(skill.deltaInterval, { signed: true })}
      </span>
    </span>
  );
}

export function SkillBadges({ skill }: { skill: Skill }): ReactNode {
  return (
    <>
      {skill.provisional && skill.executionScore !== null && (
        <Badge title="Fewer than 10 counted runs">provisional</Badge>
      )}
      {skill.blocked && (
        <Badge tone="fail" title="Safety or executability is 0">
          blocked
        </Badge>
      )}
      {skill.review === "blocked" && <Badge tone="fail">blocked by a curator</Badge>}
      {skill.review === "waiting" && <Badge tone="warn">not approved yet</Badge>}
    </>
  );
}
