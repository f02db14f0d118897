import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { formatNumber } from "@/lib/common/format";
import { visible } from "./visible";

const PAGE = 1000;
const MOST_LINE_CHARS = 5000;

export function CodeLine({
  number,
  text,
  className = "",
  id,
}: {
  number: ReactNode;
  text: string;
  className?: string;
  id?: string;
}): ReactNode {
  return (
    <div id={id} className={`flex scroll-mt-32 gap-3 pr-4 font-mono text-xs leading-5 ${className}`}>
      <span className="w-12 shrink-0 select-none text-right text-muted">{number}</span>
      <span className="min-w-0 whitespace-pre-wrap wrap-anywhere">
        {visible(text.slice(0, MOST_LINE_CHARS))}
        {text.length > MOST_LINE_CHARS && <em> …and {formatNumber(text.length - MOST_LINE_CHARS)} more characters</em>}
      </span>
    </div>
  );
}

/** The page of a file that holds `line`, which is marked. */
export function SourceLines({
  text,
  line = 0,
  hrefOfLine,
}: {
  text: string;
  line?: number;
  hrefOfLine?(line: number): string;
}): ReactNode {
  const lines = text.replace(/\n$/, "").split("\n");
  const start = Math.floor(Math.max(0, Math.min(line, lines.length) - 1) / PAGE) * PAGE;
  const shown = lines.slice(start, start + PAGE).map((content, index) => ({ content, number: start + index + 1 }));
  return (
    <div className="border-t py-2">
      {shown.map(({ content, number }) => (
        <CodeLine
          key={number}
          id={`L${number}`}
          number={number}
          text={content}
          className={number === line ? "bg-warn-soft" : ""}
        />
      ))}
      {hrefOfLine && lines.length > PAGE && (
        <p className="flex gap-3 px-4 pt-2 text-xs text-muted">
          {formatNumber(lines.length)} lines in all.
          {start > 0 && <Link href={hrefOfLine(start - PAGE + 1)}>Earlier lines</Link>}
          {start + PAGE < lines.length && <Link href={hrefOfLine(start + PAGE + 1)}>Later lines</Link>}
        </p>
      )}
    </div>
  );
}
