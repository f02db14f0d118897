import type { ReactNode } from "react";
import type { ActionResult } from "@/lib/api/action";
import type { ListPage, ListQuery } from "@/lib/common/list";
import type { Cell } from "@/lib/decoding/write-csv";
import { DataGrid } from "./data-grid";
import { type Column, columnClasses } from "./table";
import type { Line } from "./use-list";

export interface DataColumn<Row> extends Omit<Column<Row>, "cell"> {
  /** What is shown; by default the value. */
  cell?(row: Row): ReactNode;
  /** What is searched and exported. */
  value?(row: Row): Cell;
  /** Searched and exported, but not shown. */
  hidden?: boolean;
}

interface Props<Row> {
  label: string;
  /** Keeps its search and page in the address, as `NAME.q` and `NAME.page`. Unique on its page. */
  name: string;
  columns: DataColumn<Row>[];
  /** The whole list or, with `load`, its `FIRST_PAGE`. */
  rows: Row[];
  total?: number;
  /** For a list too long to send whole: the server searches and pages it. Only a client component can pass this. */
  load?(query: ListQuery): Promise<ActionResult<ListPage<Row>>>;
  /** Adds a tick to each row. The form around the table gets the ticked values as `field`, from every page. */
  tick?: { field: string; value(row: Row): string | number; label(row: Row): string };
  /** Limits its height, for a list beside others. */
  compact?: boolean;
}

/** Every list that can grow: paged, searched and exported as CSV. Server and client components both use it. */
export function DataTable<Row>({ columns, rows, load, tick, ...rest }: Props<Row>): ReactNode {
  const shown = columns.filter(({ hidden }) => !hidden);
  const exported = columns.filter(({ value }) => value);
  const classes = columnClasses(shown);
  const lineOf = (row: Row, at: number): Line => {
    const values = exported.map((column) => column.value?.(row));
    return {
      id: String(tick?.value(row) ?? `${at} ${values[0]}`),
      label: tick?.label(row),
      cells: Object.fromEntries(shown.map((column) => [column.heading, (column.cell ?? column.value)?.(row)])),
      values,
    };
  };
  const loadLines = async (query: ListQuery): Promise<ActionResult<ListPage<Line>>> => {
    const result = await (load as NonNullable<typeof load>)(query);
    return result.ok ? { ok: true, value: { ...result.value, rows: result.value.rows.map(lineOf) } } : result;
  };
  return (
    <DataGrid
      {...rest}
      headings={shown.map(({ heading }, at) => ({ heading, className: classes[at] }))}
      exportHeadings={exported.map(({ heading }) => heading)}
      lines={rows.map(lineOf)}
      tickField={tick?.field}
      remote={load && { load: loadLines, edition: rows }}
    />
  );
}
