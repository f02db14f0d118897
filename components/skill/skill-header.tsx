import type { ReactNode } from "react";
import { shortDay } from "@/components/charts/theme";
import { describeDelta, SkillBadges } from "@/components/leaderboard/figures";
import { Link, withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Stats } from "@/components/ui/stats";
import { formatInterval, formatNumber, formatPercent, formatSigned } from "@/lib/common/format";
import { skillPath } from "@/lib/common/skill-id";
import { plural } from "@/lib/common/text";
import type { SkillSummary } from "@/lib/leaderboard/skill-summary";
import type { SkillRef } from "@/lib/skills/skill";

function Absence({ skill, summary }: { skill: SkillRef; summary: SkillSummary }): ReactNode {
  if (summary.blocked) {
    const zeros = (["safety", "executability"] as const).filter((name) => summary.quality?.[name] === 0);
    if (zeros.length === 0) {
      return (
        <Notice tone="fail" title="Blocked: it waits for a curator">
          One of its versions has a safety or executability of 0, and no mended files have been imported since. Lists
          and searches leave it out until they are, or until a curator approves the newest version.
        </Notice>
      );
    }
    return (
      <Notice tone="fail" title={`Blocked: its ${zeros.join(" and ")} ${zeros.length > 1 ? "are" : "is"} 0`}>
        Lists and searches leave it out, and no deployment serves this version. Only a new version or a curator's
        re-rating lifts that. <Link href={withQuery(skillPath(skill.slug), { tab: "quality" })}>See why</Link>.
      </Notice>
    );
  }
  if (skill.retired)
    return (
      <Notice tone="warn" title="Retired">
        Lists, searches and deployments leave it out. Its history stays.
      </Notice>
    );
  if (summary.review === "blocked")
    return (
      <Notice tone="fail" title="A curator blocked the newest version">
        No deployment serves that version, and it cannot be installed.
      </Notice>
    );
  if (skill.listed) return null;
  return (
    <Notice tone="warn" title="Not listed">
      It has no files here, and no trusted key has reported on it.
    </Notice>
  );
}

function describeUse({ machines, lastUsedAt }: SkillSummary): string {
  if (!lastUsedAt) return "none in 90 days";
  return `${machines > 0 ? `${plural(machines, "machine")}, ` : ""}last on ${shortDay(lastUsedAt)}`;
}

export function SkillHeader({
  skill,
  summary,
  curator,
  children,
}: {
  skill: SkillRef;
  summary: SkillSummary;
  curator: boolean;
  /** Further notices, above the figures. */
  children?: ReactNode;
}): ReactNode {
  const { interval, ratingCount, avgRating } = summary;
  const title = (
    <>
      <span className="font-normal text-muted">{summary.id.slice(0, -summary.name.length)}</span>
      {summary.name}{" "}
      <span className="inline-flex gap-1 align-middle">
        <SkillBadges skill={summary} />
      </span>
    </>
  );
  const manage = curator && (
    <Link href={withQuery("/curate/names", { skill: skill.slug })} className="button">
      Rename, merge or retire
    </Link>
  );
  return (
    <>
      <PageHeader title={title} actions={manage}>
        <p className="line-clamp-4">{summary.description ?? "Known from logs only: no files have been imported."}</p>
      </PageHeader>
      <Absence skill={skill} summary={summary} />
      {children}
      <Stats
        items={[
          {
            label: "Score",
            value: formatNumber(summary.executionScore),
            hint: interval ? `95% interval ${formatInterval(interval)}` : "no counted run",
          },
          {
            label: "Success rate",
            value: formatPercent(summary.successRate),
            hint: plural(summary.executionSampleSize, "counted run"),
          },
          {
            label: "Rating",
            value: formatNumber(avgRating, 1),
            hint: ratingCount
              ? `${plural(ratingCount, "agent rating")}, avg ${formatNumber(avgRating, 1)}/5`
              : "no agent ratings",
          },
          { label: "Uses", value: formatNumber(summary.uses), hint: describeUse(summary) },
          {
            label: "Quality",
            value: formatNumber(summary.quality?.composite, 3),
            hint: summary.quality ? "composite of five dimensions" : "unrated",
          },
          { label: "Skill Delta", value: formatSigned(summary.delta), hint: describeDelta(summary) },
        ]}
      />
    </>
  );
}
