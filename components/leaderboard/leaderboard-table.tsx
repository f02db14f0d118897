"use client";

import { type RowSelectionState, useTable } from "@tanstack/react-table";
import { type ReactNode, useMemo, useState } from "react";
import { Link, withQuery } from "@/components/ui/link";
import { Scroller } from "@/components/ui/table";
import type { Sort } from "@/lib/leaderboard/sorts";
import { columnsFor, features, type LeaderboardRow } from "./columns";

interface Props {
  rows: LeaderboardRow[];
  sort: Sort;
  onlyUses: boolean;
  query: Record<string, string>;
}

function CompareBar({
  picked,
  query,
  onClear,
}: {
  picked: string[];
  query: Props["query"];
  onClear(): void;
}): ReactNode {
  const [a, b] = picked;
  const { asOf, model, source, version } = query;
  return (
    <div
      role="status"
      className="fixed inset-x-4 bottom-4 z-20 mx-auto flex max-w-2xl items-center gap-2 rounded-lg border bg-surface py-2 pr-2 pl-4 shadow-lg"
    >
      <span className="min-w-0 flex-1 truncate">{b ? `${a} and ${b}` : `Tick another skill to compare with ${a}`}</span>
      {b && (
        <Link href={withQuery("/compare", { a, b, asOf, model, source, version })} className="button button-primary">
          Compare
        </Link>
      )}
      <button type="button" className="button" onClick={onClear}>
        Clear
      </button>
    </div>
  );
}

/** Shows one page in the server's order. Ticks outlive a change of page or search, and the last two are kept. */
export function LeaderboardTable({ rows, sort, onlyUses, query }: Props): ReactNode {
  const [picked, setPicked] = useState<string[]>([]);
  const rowSelection: RowSelectionState = Object.fromEntries(picked.map((id) => [id, true]));
  const columns = useMemo(() => columnsFor(sort, onlyUses), [sort, onlyUses]);
  const table = useTable({
    features,
    columns,
    data: rows,
    getRowId: (row) => row.id,
    state: { rowSelection },
    onRowSelectionChange: (update) =>
      setPicked(Object.keys(typeof update === "function" ? update(rowSelection) : update).slice(-2)),
  });
  const last = picked.at(-1);
  // It is drawn at the foot of the window, but stands just after the last tick, so that one Tab reaches it.
  const bar = last && <CompareBar picked={picked} query={query} onClear={() => setPicked([])} />;
  return (
    <>
      <Scroller label="Leaderboard" className="max-xl:max-h-[85svh] isolation-auto! xl:overflow-visible">
        <table className="data-table">
          <thead>
            <tr>
              {table.getLeafHeaders().map((header) => {
                const { className, sort: sortsBy } = header.column.columnDef.meta ?? {};
                const sorted = sortsBy === (sort === "confidence" ? "results" : sort);
                return (
                  <th key={header.id} scope="col" className={className} aria-sort={sorted ? "descending" : undefined}>
                    {sortsBy ? (
                      <Link
                        href={withQuery("/", { ...query, sort: sortsBy, offset: null })}
                        scroll={false}
                        className={sorted ? "text-ink" : "hover:text-ink hover:underline"}
                      >
                        <table.FlexRender header={header} />
                        {sorted && <span aria-hidden="true"> ↓</span>}
                      </Link>
                    ) : (
                      <table.FlexRender header={header} />
                    )}
                  </th>
                );
              })}
            </tr>
          </thead>
          <tbody>
            {table.getRowModel().rows.map((row) => (
              <tr key={row.id} data-skill={row.id} className="hover:*:bg-page">
                {row.getAllCells().map((cell) => (
                  <td key={cell.id} className={cell.column.columnDef.meta?.className}>
                    <table.FlexRender cell={cell} />
                    {cell.column.id === "pick" && row.id === last && bar}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {!rows.some(({ id }) => id === last) && bar}
    </>
  );
}
