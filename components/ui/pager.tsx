import type { ReactNode } from "react";
import { formatNumber } from "@/lib/common/format";
import { Link, withQuery } from "./link";

interface Props {
  path: string;
  /** The page's query; its `offset` is replaced. */
  query: Record<string, string | undefined>;
  offset: number;
  limit: number;
  total: number;
}

export function Pager({ path, query, offset, limit, total }: Props): ReactNode {
  const step = (label: string, to: number, possible: boolean): ReactNode =>
    possible && (
      <Link href={withQuery(path, { ...query, offset: to || undefined })} className="button button-small">
        {label}
      </Link>
    );
  const shown = offset < total ? `${formatNumber(offset + 1)}–${formatNumber(Math.min(total, offset + limit))}` : "0";
  return (
    <nav aria-label="Pages" className="flex min-h-11 items-center gap-2 border-t px-4 py-2 text-xs text-muted">
      <span className="mr-auto tabular-nums">
        {shown} of {formatNumber(total)}
      </span>
      {step("Previous", Math.max(0, Math.min(offset, total) - limit), offset > 0)}
      {step("Next", offset + limit, offset + limit < total)}
    </nav>
  );
}
