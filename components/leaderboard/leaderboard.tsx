import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Link, withQuery } from "@/components/ui/link";
import { Pager } from "@/components/ui/pager";
import { Tabs } from "@/components/ui/tabs";
import { skillPath } from "@/lib/common/skill-id";
import { plural } from "@/lib/common/text";
import type { LeaderboardView } from "@/lib/leaderboard/list-skills";
import type { ListQuery } from "@/lib/leaderboard/schemas";
import { SORTS } from "@/lib/leaderboard/sorts";
import { LeaderboardTable } from "./leaderboard-table";
import { explainSort, SORT_LABELS } from "./sort-labels";

interface Props {
  view: LeaderboardView;
  parsed: ListQuery;
  /** The window has uses, and no outcomes. */
  onlyUses: boolean;
  query: Record<string, string>;
}

const DESCRIPTION_SHOWN = 160;

function Nothing({ view, parsed }: Props): ReactNode {
  if (view.total > 0) return <EmptyState title="The list ends before this page" />;
  if (parsed.q || parsed.minRuns > 0 || view.hiddenBlocked > 0) {
    return (
      <EmptyState title="No skill matches">
        Try other words, or <Link href={withQuery("/", { asOf: view.asOf })}>clear the search and filters</Link>.
      </EmptyState>
    );
  }
  return (
    <EmptyState title="No skills yet" command={"skillgauge ingest runs.jsonl\nskillgauge import path/to/skills"}>
      Send runs for scores and import skills for quality, or <Link href="/connect">connect an agent</Link>. In a
      checkout, <code>skillgauge</code> is <code>npm run -s skillgauge --</code>.
    </EmptyState>
  );
}

export function Leaderboard(props: Props): ReactNode {
  const { view, parsed, onlyUses, query } = props;
  const { asOf, model, source, version } = query;
  const rows = view.skills.map((skill, index) => ({
    ...skill,
    description: skill.description?.slice(0, DESCRIPTION_SHOWN).toWellFormed() ?? null,
    place: parsed.offset + index + 1,
    href: withQuery(skillPath(skill.id), { asOf, model, source, version }),
    sparkline: view.sparklines[index] ?? [],
  }));
  const changed = (change: Record<string, string | null>): string =>
    withQuery("/", { ...query, ...change, offset: null });
  return (
    <Card flush>
      <Tabs
        label="Order"
        className="border-b px-4"
        tabs={SORTS.map((sort) => ({
          href: changed({ sort }),
          label: SORT_LABELS[sort],
          current: sort === parsed.sort,
        }))}
      />
      <p className="border-b px-4 py-2 text-xs text-muted">
        {explainSort(parsed.sort, view.medianScore, Boolean(parsed.q))}{" "}
        {version && (
          <>
            Only runs of version {version} count; <Link href={changed({ version: null })}>count all</Link>.{" "}
          </>
        )}
        {view.hiddenBlocked > 0 && (
          <>
            Left out for a safety or executability of 0:{" "}
            <Link href={changed({ blocked: "true" })}>{plural(view.hiddenBlocked, "skill")}</Link>.
          </>
        )}
        {parsed.blocked && <Link href={changed({ blocked: null })}>Hide blocked skills</Link>}
      </p>
      <div hidden={rows.length === 0}>
        <LeaderboardTable rows={rows} sort={parsed.sort} onlyUses={onlyUses} query={query} />
      </div>
      {rows.length === 0 && <Nothing {...props} />}
      {view.total > 0 && (
        <Pager path="/" query={query} offset={parsed.offset} limit={parsed.limit} total={view.total} />
      )}
    </Card>
  );
}
