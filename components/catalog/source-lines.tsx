import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import type { ShownLine, SourcePage } from "@/lib/catalog/views/source-page";
import { visible } from "@/lib/catalog/views/visible";
import { formatNumber } from "@/lib/common/format";

export function CodeLine({
  number,
  text,
  cut,
  className = "",
  id,
}: ShownLine & {
  number: ReactNode;
  className?: string;
  id?: string;
}): ReactNode {
  return (
    <div id={id} className={`flex scroll-mt-32 gap-3 pr-4 font-mono text-xs leading-5 ${className}`}>
      <span className="w-12 shrink-0 select-none text-right text-muted">{number}</span>
      <span className="min-w-0 whitespace-pre-wrap wrap-anywhere">
        {visible(text)}
        {cut > 0 && <em> …and {formatNumber(cut)} more characters</em>}
      </span>
    </div>
  );
}

/** A page of a file, with `line` marked. */
export function SourceLines({
  page: { lines, first, earlier, total },
  line,
  hrefOfLine,
}: {
  page: SourcePage;
  line?: number;
  hrefOfLine?(line: number): string;
}): ReactNode {
  const shown = lines.map((content, index) => ({ content, number: first + index }));
  const later = first + lines.length;
  return (
    <div className="border-t py-2">
      {shown.map(({ content, number }) => (
        <CodeLine
          key={number}
          id={`L${number}`}
          number={number}
          {...content}
          className={number === line ? "bg-warn-soft" : ""}
        />
      ))}
      {hrefOfLine && total > lines.length && (
        <p className="flex gap-3 px-4 pt-2 text-xs text-muted">
          {formatNumber(total)} lines in all.
          {earlier !== null && <Link href={hrefOfLine(earlier)}>Earlier lines</Link>}
          {later <= total && <Link href={hrefOfLine(later)}>Later lines</Link>}
        </p>
      )}
    </div>
  );
}
