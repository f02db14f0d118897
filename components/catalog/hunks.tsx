import type { StructuredPatchHunk } from "diff";
import type { ReactNode } from "react";
import { shownLine } from "@/lib/catalog/views/source-page";
import { CodeLine } from "./source-lines";

const TINTS: Record<string, string> = { "+": "bg-pass-soft", "-": "bg-fail-soft" };

/** Long lines are cut, unless `whole`. */
export function Hunks({ hunks, whole }: { hunks: StructuredPatchHunk[]; whole?: boolean }): ReactNode {
  return hunks.map((hunk) => {
    let next = hunk.newStart;
    const lines = hunk.lines.map((text, key) => ({
      ...(whole ? { text, cut: 0 } : shownLine(text)),
      key,
      number: /^[+ ]/.test(text) ? next++ : "",
    }));
    return (
      <div key={hunk.oldStart} className="border-t py-1">
        {lines.map(({ key, ...line }) => (
          <CodeLine key={key} {...line} className={TINTS[line.text.charAt(0)]} />
        ))}
      </div>
    );
  });
}
