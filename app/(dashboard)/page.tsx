import type { Metadata } from "next";
import type { ReactNode } from "react";
import { queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { Filters } from "@/components/leaderboard/filters";
import { Headline } from "@/components/leaderboard/headline";
import { Leaderboard } from "@/components/leaderboard/leaderboard";
import { BadAddress } from "@/components/ui/bad-address";
import { Link, withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { formatDay, today } from "@/lib/common/days";
import { viewLeaderboard } from "@/lib/leaderboard/list-skills";
import { listQuerySchema } from "@/lib/leaderboard/schemas";
import { hasOnlyUses } from "@/lib/runs/volume";

export const metadata: Metadata = { title: "Leaderboard" };

export default async function LeaderboardPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { db, actor } = await viewer("read");
  const query = await queryOf(searchParams);
  const parsed = listQuerySchema.safeParse(query);
  if (!parsed.success) return <BadAddress error={parsed.error} path="/" />;
  const onlyUses = await hasOnlyUses(db, parsed.data.asOf ?? today());
  const opensOnUse = onlyUses && !query.sort && !query.q;
  const shown = { ...parsed.data, sort: opensOnUse ? "usage" : parsed.data.sort } as const;
  const view = await viewLeaderboard(db, actor, shown);
  const dayWithRuns = view.dayWithRuns === null ? null : formatDay(view.dayWithRuns);
  const exportLink = (
    <a
      className="button"
      href={withQuery("/api/v1/skills.csv", {
        ...query,
        ...(opensOnUse && { sort: "usage" }),
        offset: null,
        limit: null,
      })}
    >
      Export CSV
    </a>
  );
  return (
    <>
      <PageHeader title="Leaderboard" actions={exportLink}>
        <span className="max-sm:hidden">
          Skills by how their runs went, how well they are made, and how much they help.
        </span>
      </PageHeader>
      {dayWithRuns && (
        <Notice title={`No counted run falls in the 90 days to ${view.asOf}`}>
          <Link href={withQuery("/", { ...query, asOf: dayWithRuns })}>
            See {dayWithRuns}, the latest day that has data
          </Link>
          .
        </Notice>
      )}
      {onlyUses && !dayWithRuns && (
        <Notice title="These uses have no outcomes, so there are no scores yet">
          A <Link href="/connect">connected agent</Link> reports how each use went.
        </Notice>
      )}
      <div className="max-md:order-last">
        <Headline view={view} query={query} />
      </div>
      <Filters query={query} volume={[...view.volume, ...view.unknownVolume]} />
      <Leaderboard view={view} parsed={shown} onlyUses={onlyUses} query={query} />
    </>
  );
}
