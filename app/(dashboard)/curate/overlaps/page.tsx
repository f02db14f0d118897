import type { Metadata } from "next";
import type { ReactNode } from "react";
import { mergeAction, retireAction } from "@/app/_actions/names";
import { queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { OverlapPair } from "@/components/curation/overlap-pair";
import { BadAddress } from "@/components/ui/bad-address";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Pager } from "@/components/ui/pager";
import { Tabs } from "@/components/ui/tabs";
import { formatNumber } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import { viewOverlaps } from "@/lib/overlaps/list-overlaps";
import { overlapQuerySchema } from "@/lib/overlaps/schemas";

export const metadata: Metadata = { title: "Overlaps" };

const PATH = "/curate/overlaps";
const PAIRS_PER_PAGE = 10;

export default async function OverlapsPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { db, actor } = await viewer("curate");
  const query = await queryOf(searchParams);
  const parsed = overlapQuerySchema.safeParse({ ...query, limit: PAIRS_PER_PAGE });
  if (!parsed.success) return <BadAddress error={parsed.error} path={PATH} />;
  const { total, pending, counts, pairs } = await viewOverlaps(db, actor, parsed.data);
  const tabs = [
    { kind: undefined, label: "All", count: counts.copy + counts.trigger },
    { kind: "copy", label: "Copies", count: counts.copy },
    { kind: "trigger", label: "Competing", count: counts.trigger },
  ].map(({ kind, label, count }) => ({
    href: withQuery(PATH, { kind }),
    label: `${label} (${formatNumber(count)})`,
    current: kind === parsed.data.kind,
  }));
  return (
    <>
      <p className="text-muted">
        Copies split a skill's evidence, and an agent may load either of two skills that describe the same tasks.
      </p>
      {pending > 0 && (
        <Notice title={`Still to be compared: ${plural(pending, "new or changed skill")}`}>
          The comparison starts within a minute. Reload the page to see what it has found.
        </Notice>
      )}
      <Card flush>
        <Tabs label="Kind of overlap" className="border-b px-4" tabs={tabs} />
        {total === 0 && (
          <EmptyState title="None found" command="skillgauge import path/to/skills">
            Each imported skill is checked against the others.
          </EmptyState>
        )}
        {total > 0 && pairs.length === 0 && <EmptyState title="The list ends before this page" />}
        <ul className="divide-y">
          {pairs.map((pair) => (
            <OverlapPair
              key={pair.skills.map(({ id }) => id).join(" ")}
              pair={pair}
              mergeAction={mergeAction}
              retireAction={retireAction}
            />
          ))}
        </ul>
        {total > 0 && (
          <Pager path={PATH} query={query} offset={parsed.data.offset} limit={PAIRS_PER_PAGE} total={total} />
        )}
      </Card>
    </>
  );
}
