import { type ReactNode, useTransition } from "react";
import { formatNumber } from "@/lib/common/format";
import { PAGE_SIZES } from "@/lib/common/list";
import type { Place } from "./use-list";

interface ToolProps {
  q: string;
  onSearch(q: string): void;
  onExport(): Promise<void>;
}

export function GridTools({ q, onSearch, onExport }: ToolProps): ReactNode {
  const [isExporting, start] = useTransition();
  return (
    <div className="flex items-center justify-between gap-2 px-4 py-1.5">
      <input
        type="search"
        aria-label="Search this list"
        placeholder="Search this list"
        maxLength={500}
        className="input min-h-7 max-w-64 py-0.5"
        value={q}
        onChange={(event) => onSearch(event.target.value)}
        // The table may stand in a form, which Enter would send.
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
      <button type="button" className="button button-small" disabled={isExporting} onClick={() => start(onExport)}>
        Export CSV
      </button>
    </div>
  );
}

interface PageProps {
  place: Place;
  lastPage: number;
  move(change: Partial<Place>): void;
  /** Which rows are shown. */
  children: ReactNode;
}

export function GridPages({ place, lastPage, move, children }: PageProps): ReactNode {
  const step = (label: string, pageIndex: number): ReactNode => {
    const isPossible = pageIndex >= 0 && pageIndex <= lastPage;
    return (
      <button
        type="button"
        className="button button-small aria-disabled:cursor-default aria-disabled:opacity-60"
        aria-disabled={!isPossible}
        onClick={() => isPossible && move({ pageIndex })}
      >
        {label}
      </button>
    );
  };
  return (
    <div className="flex flex-wrap items-center gap-2 border-t px-4 py-2 text-xs text-muted">
      <span aria-live="polite" className="mr-auto tabular-nums">
        {children}
      </span>
      <select
        aria-label="Rows on a page"
        className="input min-h-7 w-auto px-1 py-0.5"
        value={place.pageSize}
        onChange={(event) => move({ pageSize: Number(event.target.value), pageIndex: 0 })}
      >
        {PAGE_SIZES.map((size) => (
          <option key={size} value={size}>
            {formatNumber(size)}
          </option>
        ))}
      </select>
      {step("Previous", place.pageIndex - 1)}
      {step("Next", place.pageIndex + 1)}
    </div>
  );
}
