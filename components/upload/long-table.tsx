"use client";

import { type ReactNode, useState } from "react";
import { type Column, Table } from "@/components/ui/table";
import { formatNumber } from "@/lib/common/format";

const FIRST_SHOWN = 10;
const MORE = 100;

/** A table that starts short, and grows on request. */
export function LongTable<Row>({ rows, ...table }: { label: string; columns: Column<Row>[]; rows: Row[] }): ReactNode {
  const [shown, setShown] = useState(FIRST_SHOWN);
  return (
    <div className="overflow-clip rounded-lg border">
      <Table {...table} rows={rows.slice(0, shown)} />
      {rows.length > shown && (
        <div className="flex items-center gap-2 border-t px-4 py-2 text-xs text-muted">
          <span className="mr-auto tabular-nums">
            {formatNumber(shown)} of {formatNumber(rows.length)}
          </span>
          <button type="button" className="button button-small" onClick={() => setShown(shown + MORE)}>
            Show more
          </button>
        </div>
      )}
    </div>
  );
}
