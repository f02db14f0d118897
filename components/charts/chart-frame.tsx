"use client";

import { type ReactElement, type ReactNode, useState } from "react";
import { ResponsiveContainer } from "recharts";
import { DataTable } from "@/components/ui/data-table";

interface Props {
  /** What the chart shows, with its units. */
  label: string;
  height?: number;
  /** The figures behind it. */
  table: { headings: string[]; rows: (string | number)[][] };
  /** One Recharts chart. */
  children: ReactElement;
}

/** Holds a chart's place before it draws, and offers its figures as a table. */
export function ChartFrame({ label, height = 220, table, children }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const columns = table.headings.map((heading, i) => ({
    heading,
    figure: i > 0,
    value: (row: (string | number)[]) => row[i],
  }));
  return (
    <figure aria-label={label} className="min-w-0">
      <div style={{ height }}>
        <ResponsiveContainer>{children}</ResponsiveContainer>
      </div>
      <details className="mt-1 text-xs" onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary className="w-fit py-1 text-muted hover:text-ink">Show as a table</summary>
        {open && (
          <div className="mt-1 rounded-md border">
            <DataTable
              compact
              name={label.toLowerCase().split(/\W+/, 2).join("-")}
              label={label}
              columns={columns}
              rows={table.rows}
            />
          </div>
        )}
      </details>
    </figure>
  );
}
