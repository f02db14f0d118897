import type { Metadata } from "next";
import type { ReactNode } from "react";
import { queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { QualityScatter } from "@/components/catalog/quality-scatter";
import { StaleRatings } from "@/components/catalog/stale-ratings";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { TextField } from "@/components/ui/field";
import { Link, withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { QueryForm } from "@/components/ui/query-form";
import { Stats } from "@/components/ui/stats";
import { latestDayWithRatedRuns } from "@/lib/catalog/latest-rated-day";
import { type Correlation, qualityAgainstResults } from "@/lib/catalog/views/quality-against-results";
import { formatDay, parseDay, today } from "@/lib/common/days";
import { formatNumber, formatSigned } from "@/lib/common/format";
import { PROVISIONAL_BELOW } from "@/lib/core/score/score";

export const metadata: Metadata = { title: "Quality and results" };

const MOST_POINTS = 1000;

function answer(correlation: Correlation | null): string {
  if (!correlation) return "Too few to say";
  const [low, high] = correlation.interval;
  return low > 0 ? "Yes" : high < 0 ? "The reverse" : "No clear link";
}

export default async function QualityPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { db, actor } = await viewer("read");
  const query = await queryOf(searchParams);
  const { asOf } = query;
  const day = asOf ? parseDay(asOf) : today();
  if (day === null)
    return <Notice tone="fail">The day in this address cannot be read. It must be written YYYY-MM-DD.</Notice>;
  const { results, settled, correlation } = await qualityAgainstResults(db, actor, day);
  const stale = results.filter((result) => result.stale);
  const latest = results.length === 0 ? await latestDayWithRatedRuns(db) : null;
  const dayForm = (
    <QueryForm path="/quality" label="Day" query={query}>
      <TextField
        label="Runs as of (today if empty)"
        type="date"
        name="asOf"
        min="1970-01-01"
        max="9999-12-31"
        defaultValue={asOf}
      />
    </QueryForm>
  );
  return (
    <>
      <PageHeader title="Does quality predict results?" actions={dayForm}>
        A skill's composite comes from reading it, and its score from 90 days of running it.
      </PageHeader>
      {results.length === 0 ? (
        <Card>
          <EmptyState
            title="No rated skill has runs in these 90 days"
            command={"skillgauge import PATH\nskillgauge ingest runs.jsonl"}
          >
            {latest === null || latest === day ? (
              "Import skills and log their runs. If the logs are old, choose an earlier day."
            ) : (
              <Link href={withQuery("/quality", { asOf: formatDay(latest) })}>
                See {formatDay(latest)}, the latest day that has data
              </Link>
            )}
          </EmptyState>
        </Card>
      ) : (
        <>
          <Stats
            items={[
              { label: "In this catalog", value: answer(correlation), hint: "A link does not show a cause" },
              {
                label: "Correlation",
                value: formatSigned(correlation?.r, 2),
                hint:
                  correlation && `95% interval ${correlation.interval.map((end) => formatSigned(end, 2)).join(" to ")}`,
              },
              {
                label: "Skills compared",
                value: formatNumber(settled),
                hint: `Rated, with ${PROVISIONAL_BELOW} runs or more`,
              },
              { label: "Look stale", value: formatNumber(stale.length), hint: "Rate well and keep failing" },
            ]}
          />
          <Card
            title="Score against composite"
            hint={`One mark for each ${results.length > MOST_POINTS ? `of the ${formatNumber(MOST_POINTS)} most-run skills` : "skill"}. Hard-blocked skills are left out.`}
          >
            <QualityScatter results={results.slice(0, MOST_POINTS)} />
          </Card>
          <StaleRatings stale={stale} asOf={asOf} />
        </>
      )}
    </>
  );
}
