import { createColumnHelper, metaHelper, rowSelectionFeature, tableFeatures } from "@tanstack/react-table";
import type { ReactNode } from "react";
import { shortDay } from "@/components/charts/theme";
import { CellBar } from "@/components/ui/cell-bar";
import { Link } from "@/components/ui/link";
import { formatCompact, formatNumber, formatPercent, formatTime } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { Skill } from "@/lib/leaderboard/schemas";
import type { Sort } from "@/lib/leaderboard/sorts";
import { DeltaFigure, ScoreFigure, SkillBadges } from "./figures";
import { Sparkline } from "./sparkline";

export interface LeaderboardRow extends Skill {
  place: number;
  href: string;
  sparkline: (number | null)[];
}

export const features = tableFeatures({
  rowSelectionFeature,
  columnMeta: metaHelper<{ className?: string; sort?: Sort }>(),
});

const helper = createColumnHelper<typeof features, LeaderboardRow>();

function SkillName({ skill }: { skill: LeaderboardRow }): ReactNode {
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-2">
        <Link href={skill.href} className="min-w-0 font-medium hover:text-accent hover:underline">
          <span className="font-normal text-muted max-sm:block max-sm:text-xs">
            {skill.id.slice(0, -skill.name.length)}
          </span>
          {skill.name}
        </Link>
        <SkillBadges skill={skill} />
      </div>
      {skill.description && <p className="truncate text-xs text-muted max-sm:hidden">{skill.description}</p>}
    </>
  );
}

function UseFigure({ skill: { uses, machines, lastUsedAt } }: { skill: Skill }): ReactNode {
  return (
    <>
      {lastUsedAt && (
        <span className="mr-2 text-xs text-muted" title={`Last used ${formatTime(lastUsedAt)} UTC`}>
          <span className="sr-only">last on </span>
          {shortDay(lastUsedAt)}
        </span>
      )}
      <span data-figure="uses">{formatNumber(uses)}</span>
      {machines > 0 && <span className="block text-xs text-muted">{plural(machines, "machine")}</span>}
    </>
  );
}

function overallTerms({ blend, relevance }: Skill): string {
  return relevance === undefined ? `${blend}` : `${blend} × relevance ${formatNumber(relevance, 3)}`;
}

const columns = helper.columns([
  helper.display({
    id: "pick",
    header: () => <span className="sr-only">Compare</span>,
    meta: { className: "w-8 pr-0!" },
    cell: ({ row }) => (
      <input
        type="checkbox"
        className="block size-4"
        aria-label={`Compare ${row.id}`}
        checked={row.getIsSelected()}
        onChange={row.getToggleSelectedHandler()}
      />
    ),
  }),
  helper.accessor("place", {
    header: "#",
    meta: { className: "figure text-muted max-sm:hidden" },
    cell: (cell) => formatNumber(cell.getValue()),
  }),
  helper.accessor("id", {
    header: "Skill",
    meta: { className: "row-name w-full max-w-0 min-w-38 sm:min-w-54" },
    cell: ({ row }) => <SkillName skill={row.original} />,
  }),
  helper.accessor("executionScore", {
    header: "Score",
    meta: { className: "whitespace-nowrap", sort: "results" },
    cell: ({ row }) => <ScoreFigure skill={row.original} />,
  }),
  helper.accessor("executionSampleSize", {
    header: "Runs",
    meta: { className: "figure" },
    cell: (cell) => <span data-figure="runs">{formatNumber(cell.getValue())}</span>,
  }),
  helper.accessor("successRate", {
    header: "Success",
    meta: { className: "figure" },
    cell: (cell) => <CellBar share={cell.getValue()}>{formatPercent(cell.getValue())}</CellBar>,
  }),
  helper.accessor("avgRating", {
    header: "Rating",
    meta: { className: "figure" },
    cell: ({ row: { original: skill } }) => (
      <>
        {formatNumber(skill.avgRating, 1)}
        <span data-figure="ratings" className="ml-1 inline-block min-w-9 text-left text-xs text-muted">
          {skill.ratingCount > 0 && `(${formatNumber(skill.ratingCount)})`}
        </span>
      </>
    ),
  }),
  helper.accessor("avgTokens", {
    header: "Tokens",
    meta: { className: "figure" },
    cell: (cell) => formatCompact(cell.getValue()),
  }),
  helper.accessor("sparkline", {
    header: "30 days",
    cell: ({ row }) => <Sparkline scores={row.original.sparkline} pale={row.original.provisional} />,
  }),
  helper.accessor("uses", {
    header: "Uses",
    meta: { className: "figure", sort: "usage" },
    cell: ({ row }) => <UseFigure skill={row.original} />,
  }),
  helper.accessor((skill) => skill.quality?.composite ?? null, {
    id: "composite",
    header: "Quality",
    meta: { className: "figure", sort: "quality" },
    cell: (cell) => <CellBar share={cell.getValue()}>{formatNumber(cell.getValue(), 3)}</CellBar>,
  }),
  helper.accessor("delta", {
    header: "Delta",
    meta: { className: "figure", sort: "delta" },
    cell: ({ row }) => <DeltaFigure skill={row.original} />,
  }),
  helper.accessor("blend", {
    header: "Overall",
    meta: { className: "figure", sort: "default" },
    cell: ({ row: { original: skill } }) => (
      <span title={overallTerms(skill)}>{formatNumber(skill.blend * (skill.relevance ?? 1), 3)}</span>
    ),
  }),
]);

const OF_OUTCOMES = ["executionScore", "executionSampleSize", "successRate", "avgRating", "avgTokens", "sparkline"];

const fieldOf = (column: (typeof columns)[number]): string => ("accessorKey" in column ? column.accessorKey : "");

/** Uses follow the name in their own order, where a phone still shows them. Columns that would be empty are left out. */
export function columnsFor(sort: Sort, onlyUses: boolean): (typeof columns)[number][] {
  const shown = columns.filter((column) => !(onlyUses && OF_OUTCOMES.includes(fieldOf(column))));
  const placeOf = (field: string): number => shown.findIndex((column) => fieldOf(column) === field);
  if (sort === "usage") shown.splice(placeOf("id") + 1, 0, ...shown.splice(placeOf("uses"), 1));
  return shown;
}
