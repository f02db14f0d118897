import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Link, withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Scroller } from "@/components/ui/table";
import { formatNumber, formatPercent, formatSigned, MISSING } from "@/lib/common/format";
import { skillPath } from "@/lib/common/skill-id";
import { DIMENSIONS } from "@/lib/core/quality/quality";
import { blendedScore } from "@/lib/core/score/blend";
import type { SkillSummary } from "@/lib/leaderboard/skill-summary";
import { DeltaFigure, describeDelta, formatIntervals, ScoreFigure, SkillBadges } from "./figures";

type Line = [label: string, cell: (skill: SkillSummary) => ReactNode];

const withPoints = (figure: string, term?: { points: number; possible: number }): ReactNode => (
  <>
    {figure}{" "}
    {term && (
      <span className="text-xs text-muted">
        {formatNumber(term.points, 1)} of {term.possible} points
      </span>
    )}
  </>
);

const SECTIONS: Record<string, Line[]> = {
  Results: [
    ["Score", (skill) => <ScoreFigure skill={skill} />],
    ["Counted runs", (skill) => formatNumber(skill.executionSampleSize)],
    ["Success rate", (skill) => withPoints(formatPercent(skill.successRate, 1), skill.breakdown?.successRate)],
    ["Average rating", (skill) => withPoints(formatNumber(skill.avgRating, 2), skill.breakdown?.normalizedAgentRating)],
    ["Average tokens", (skill) => withPoints(formatNumber(skill.avgTokens), skill.breakdown?.tokenEfficiency)],
  ],
  Quality: (["composite", ...DIMENSIONS] as const).map((name) => [
    name.replace("_", " "),
    (skill) => formatNumber(skill.quality?.[name], 3),
  ]),
  Lift: [
    [
      "Skill Delta",
      (skill) => (
        <>
          <DeltaFigure skill={skill} /> <span className="text-xs text-muted">{describeDelta(skill)}</span>
        </>
      ),
    ],
    ["95% interval", (skill) => skill.deltaInterval?.map((end) => formatSigned(end)).join(" to ") ?? MISSING],
  ],
  Rank: [
    [
      "Overall",
      (skill) =>
        `0.7 × ${formatNumber(skill.quality?.composite ?? 0.5, 3)}${skill.quality ? "" : " (unrated)"} + 0.3 × ${blendedScore(skill.executionScore, skill.executionSampleSize, skill.medianScore) / 100}${skill.provisional ? " (the median)" : ""} ≈ ${formatNumber(skill.blend, 3)}`,
    ],
  ],
};

function Verdict({ a, b }: { a: SkillSummary; b: SkillSummary }): ReactNode {
  if (!a.interval || !b.interval) {
    return (
      <Notice tone="warn" title="Their results cannot be compared">
        {(a.interval ? b : a).id} has no counted run in the 90 days to {a.asOf}.
      </Notice>
    );
  }
  const intervals = `The 95% intervals of their scores, ${formatIntervals(a.interval, b.interval)},`;
  const leader = a.interval[0] > b.interval[1] ? a : b.interval[0] > a.interval[1] ? b : null;
  return leader ? (
    <Notice tone="pass" title={`${leader.id} has the better results`}>
      {intervals} do not overlap.
    </Notice>
  ) : (
    <Notice title="Too close to call">{intervals} overlap. More runs would narrow them.</Notice>
  );
}

export function Comparison({
  a,
  b,
  query,
}: {
  a: SkillSummary;
  b: SkillSummary;
  query: Record<string, string>;
}): ReactNode {
  const { asOf, model, source, version } = query;
  return (
    <>
      <Verdict a={a} b={b} />
      <Card flush>
        <Scroller label="The two skills side by side">
          <table className="data-table table-fixed">
            <thead>
              <tr>
                <td className="w-32 border-b sm:w-48" />
                {[a, b].map((skill) => (
                  <th key={skill.id} scope="col" className="whitespace-normal! align-top">
                    <Link
                      href={withQuery(skillPath(skill.id), { asOf, model, source, version })}
                      className="link mr-2 text-sm"
                    >
                      {skill.id}
                    </Link>
                    <SkillBadges skill={skill} />
                    <p className="mt-1 line-clamp-3 font-normal">{skill.description}</p>
                  </th>
                ))}
              </tr>
            </thead>
            {Object.entries(SECTIONS).map(([section, lines]) => (
              <tbody key={section}>
                <tr>
                  <th colSpan={3} scope="rowgroup" className="bg-page py-1.5! text-xs font-semibold">
                    {section}
                  </th>
                </tr>
                {lines.map(([label, cell]) => (
                  <tr key={label}>
                    <th scope="row" className="font-normal text-muted first-letter:uppercase">
                      {label}
                    </th>
                    <td>{cell(a)}</td>
                    <td>{cell(b)}</td>
                  </tr>
                ))}
              </tbody>
            ))}
          </table>
        </Scroller>
      </Card>
    </>
  );
}
