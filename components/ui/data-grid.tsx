"use client";

import {
  columnFilteringFeature,
  createColumnHelper,
  createFilteredRowModel,
  createPaginatedRowModel,
  globalFilteringFeature,
  rowPaginationFeature,
  rowSelectionFeature,
  tableFeatures,
  useTable,
} from "@tanstack/react-table";
import { type ReactNode, useEffect, useState } from "react";
import { formatNumber } from "@/lib/common/format";
import { FIRST_PAGE, matcherOf } from "@/lib/common/list";
import { UNREACHABLE } from "./call-action";
import { GridPages, GridTools } from "./grid-controls";
import { Notice } from "./notice";
import { saveCsv } from "./save-csv";
import { Scroller } from "./table";
import { type Line, type Remote, usePlace, useRemotePage } from "./use-list";

interface Props {
  label: string;
  name: string;
  headings: { heading: string; className?: string }[];
  exportHeadings: string[];
  lines: Line[];
  total?: number;
  remote?: Remote;
  tickField?: string;
  compact?: boolean;
}

const features = tableFeatures({
  columnFilteringFeature,
  globalFilteringFeature,
  rowPaginationFeature,
  rowSelectionFeature,
  filteredRowModel: createFilteredRowModel(),
  paginatedRowModel: createPaginatedRowModel(),
});
const helper = createColumnHelper<typeof features, Line>();
const columns = helper.columns([helper.accessor((line) => line.values.join(" "), { id: "text" })]);

/** A list this short is read at a glance. */
const MOST_WITHOUT_TOOLS = 5;

/** The browser's half of `DataTable`. */
export function DataGrid({ label, name, headings, lines, remote, tickField, compact, ...props }: Props): ReactNode {
  const [place, move] = usePlace(name);
  const { page, isBusy, error } = useRemotePage(remote, place);
  const [exportError, setExportError] = useState<string | null>(null);
  const table = useTable({
    features,
    columns,
    data: page?.rows ?? lines,
    getRowId: (line) => line.id,
    globalFilterFn: (row, column, q: string) => matcherOf(q)(row.getValue<string>(column)),
    manualFiltering: Boolean(remote),
    manualPagination: Boolean(remote),
    autoResetPageIndex: false,
    state: { globalFilter: place.q, pagination: place },
  });
  const whole = props.total ?? lines.length;
  const total = remote ? (page?.total ?? whole) : table.getFilteredRowModel().rows.length;
  const offset = remote ? (page?.offset ?? 0) : place.pageIndex * place.pageSize;
  const { rows } = table.getRowModel();
  const ticked = Object.keys(table.state.rowSelection);

  // A list can shrink under its last page, and the ticks of a list that has changed may name rows that have gone.
  const lastPage = Math.max(0, Math.ceil(total / place.pageSize) - 1);
  useEffect(() => {
    if (place.pageIndex > lastPage) move({ pageIndex: lastPage });
  });
  const contents = tickField && `${whole} ${lines.map(({ id }) => id)}`;
  useEffect(() => table.resetRowSelection(true), [contents]);

  const exportAll = async (): Promise<void> => {
    const result = await remote?.load({ q: place.q, offset: 0 });
    if (result?.ok === false) return setExportError(result.error);
    const all = result?.value.rows ?? table.getFilteredRowModel().rows.map((row) => row.original);
    await saveCsv(label, [props.exportHeadings, ...all.map(({ values }) => values)]).then(
      () => setExportError(null),
      () => setExportError(UNREACHABLE),
    );
  };
  return (
    <div data-list={name} className="w-full">
      {(whole > MOST_WITHOUT_TOOLS || place.q) && (
        <GridTools q={place.q} onSearch={(q) => move({ q, pageIndex: 0 })} onExport={exportAll} />
      )}
      {(error ?? exportError) && (
        <div className="px-4 pb-2">
          <Notice tone="fail">{error ?? exportError}</Notice>
        </div>
      )}
      <Scroller key={offset} label={label} className={compact ? "max-h-96" : "max-h-[80svh]"}>
        <table aria-busy={isBusy} className="data-table transition-opacity aria-busy:opacity-60">
          <thead>
            <tr>
              {tickField && (
                <th scope="col" className="w-0">
                  <input
                    type="checkbox"
                    aria-label="Tick every row of this page"
                    className="block size-4"
                    checked={table.getIsAllPageRowsSelected()}
                    onChange={table.getToggleAllPageRowsSelectedHandler()}
                  />
                </th>
              )}
              {headings.map(({ heading, className }) => (
                <th key={heading} scope="col" className={className}>
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.id}>
                {tickField && (
                  <td>
                    <input
                      type="checkbox"
                      aria-label={`Tick ${row.original.label}`}
                      className="block size-4"
                      checked={row.getIsSelected()}
                      onChange={row.getToggleSelectedHandler()}
                    />
                  </td>
                )}
                {headings.map(({ heading, className }) => (
                  <td key={heading} className={className}>
                    {row.original.cells[heading]}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        {total === 0 && <p className="px-4 py-6 text-center text-muted">{place.q ? "No row matches." : "None."}</p>}
      </Scroller>
      {tickField && ticked.map((id) => <input key={id} type="hidden" name={tickField} value={id} />)}
      {whole > FIRST_PAGE.limit && (
        <GridPages {...{ place, move, lastPage }}>
          {rows.length > 0 ? `${formatNumber(offset + 1)}–${formatNumber(offset + rows.length)}` : "0"} of{" "}
          {formatNumber(total)}
          {ticked.length > 0 && `, ${formatNumber(ticked.length)} ticked`}
        </GridPages>
      )}
    </div>
  );
}
