import type { ReactNode } from "react";

export interface Column<Row> {
  heading: string;
  cell(row: Row): ReactNode;
  /** Right-aligned, for numbers. */
  figure?: boolean;
  /** It names the row, and stays in view when the table scrolls. By default the first column does. */
  names?: boolean;
  className?: string;
}

export function columnClasses(columns: Pick<Column<never>, "figure" | "names" | "className">[]): string[] {
  const naming = Math.max(
    0,
    columns.findIndex(({ names }) => names),
  );
  return columns.map(({ figure, className }, at) =>
    [figure && "figure", at === naming && "row-name", className].filter(Boolean).join(" "),
  );
}

/** Scrolls sideways where the screen is narrow; focusable, so that a keyboard can scroll it too. */
export function Scroller({
  label,
  className = "",
  children,
}: {
  label: string;
  className?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <section
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
      tabIndex={0}
      className={`relative isolate overflow-x-auto -outline-offset-2 ${className}`}
    >
      {children}
    </section>
  );
}

/** A few rows that are read together. A list that can grow is a `DataTable`. */
export function Table<Row>({
  label,
  columns,
  rows,
}: {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
}): ReactNode {
  const classes = columnClasses(columns);
  return (
    <Scroller label={label} className="max-sm:max-h-[80svh]">
      <table className="data-table">
        <thead>
          <tr>
            {columns.map((column, at) => (
              <th key={column.heading} scope="col" className={classes[at]}>
                {column.heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={(row as { id?: string | number }).id ?? index}>
              {columns.map((column, at) => (
                <td key={column.heading} className={classes[at]}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
