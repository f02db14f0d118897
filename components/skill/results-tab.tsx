import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Link, withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { formatDay } from "@/lib/common/days";
import { skillPath } from "@/lib/common/skill-id";
import type { View } from "@/lib/leaderboard/schemas";
import { skillResults } from "@/lib/leaderboard/skill-results";
import type { SkillSummary } from "@/lib/leaderboard/skill-summary";
import { BreakdownCard } from "./breakdown-card";
import { EvidenceCard } from "./evidence-card";
import { HistoryCharts } from "./history-charts";
import { InstallCard } from "./install-card";
import { MovementCard } from "./movement-card";
import { RatingsCard } from "./ratings-card";
import { ReceiptCard } from "./receipt-card";
import { RecentRunsCard } from "./recent-runs-card";
import { SplitsCard } from "./splits-card";
import type { SkillTabProps } from "./tab-props";
import { UseCard } from "./use-card";

function NoScore({ path, asOf, lastDay }: { path: string; asOf: string; lastDay: string | null }): ReactNode {
  return (
    <Card>
      <EmptyState title={`No counted run in the 90 days to ${asOf}`} command="skillgauge ingest runs.jsonl">
        {lastDay ? (
          <Link href={withQuery(path, { asOf: lastDay })}>See {lastDay}, its latest day with data</Link>
        ) : (
          <>
            A run counts once a trusted key has reported its outcome. <Link href="/connect">Connect an agent</Link>, or
            send a log.
          </>
        )}
      </EmptyState>
    </Card>
  );
}

export async function ResultsTab({
  summary,
  view,
  ...props
}: SkillTabProps & { summary: SkillSummary; view: View }): Promise<ReactNode> {
  const { db, actor, skill, query, origin } = props;
  const results = await skillResults(db, actor, skill, view);
  const path = skillPath(skill.slug);
  const filters = [view.model, view.source, view.version].filter(Boolean);
  const { breakdown } = summary;
  const use = results.uses.length > 0 && (
    <UseCard days={results.uses} asOf={summary.asOf} lastUsedAt={summary.lastUsedAt} />
  );
  return (
    <>
      {(filters.length > 0 || query.asOf) && (
        <Notice>
          The 90 days to {summary.asOf}
          {filters.length > 0 && `, runs of ${filters.join(", ")} only`}.{" "}
          <Link href={withQuery(path, { asOf: filters.length > 0 && query.asOf })}>
            {filters.length > 0 ? "Show all runs" : "Show today"}
          </Link>
        </Notice>
      )}
      {!breakdown && use}
      {breakdown ? (
        <div className="grid gap-5 lg:grid-cols-[3fr_2fr]">
          <BreakdownCard summary={summary} breakdown={breakdown} />
          <MovementCard movement={results.sinceLastWeek} />
        </div>
      ) : (
        <NoScore
          path={path}
          asOf={summary.asOf}
          lastDay={results.lastDayWithRuns === null ? null : formatDay(results.lastDayWithRuns)}
        />
      )}
      {!summary.blocked && <InstallCard {...props} />}
      {results.history.length > 0 && (
        <div className="grid gap-5 lg:grid-cols-[3fr_2fr]">
          <Card
            title="History"
            hint="Each day's figures cover the 90 days to that day. Pale stretches rest on fewer than 10 runs; dashed lines mark new versions."
          >
            <HistoryCharts days={results.history} marks={results.versionMarks} />
          </Card>
          <RatingsCard stars={results.evidence.stars} skipped={results.evidence.skipped} reasons={results.reasons} />
        </div>
      )}
      {breakdown && use}
      {(results.recent.length > 0 || results.evidence.failedLoads > 0) && (
        <>
          <div className={`grid gap-5 ${breakdown ? "lg:grid-cols-[3fr_2fr]" : ""}`}>
            {breakdown && <SplitsCard evidence={results.evidence} p90={summary.globalP90} path={path} query={query} />}
            <EvidenceCard evidence={results.evidence} />
          </div>
          {results.recent.length > 0 && <RecentRunsCard runs={results.recent} />}
        </>
      )}
      {breakdown && filters.length === 0 && <ReceiptCard origin={origin} path={path} asOf={summary.asOf} />}
      {breakdown && filters.length > 0 && (
        <p className="text-muted">
          A receipt and a badge cover all of a skill's runs, so this filtered score has neither.{" "}
          <Link href={withQuery(path, { asOf: query.asOf })}>See them without the filter</Link>.
        </p>
      )}
    </>
  );
}
