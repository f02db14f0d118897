import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { plural } from "@/lib/common/text";
import { overlapSentences } from "@/lib/uploads/reading/overlap-words";
import type { Choice, Report } from "@/lib/uploads/schemas";

interface Props {
  /** Of the file as it would be stored if nothing were chosen. */
  report: Report;
  /** An upload that the person came to replace. */
  replacing?: number;
  choice: Choice;
  choose(choice: Choice): void;
}

export function OverlapChoice({ report: { overlaps, conflicts }, replacing, choice, choose }: Props): ReactNode {
  const replaceable = [...new Set([replacing, ...overlaps.map(({ id }) => id)])].filter((id) => typeof id === "number");
  if (overlaps.length + conflicts + replaceable.length === 0) return null;
  const isKnown = conflicts > 0 || overlaps.some(({ rows }) => rows > 0);
  const options: [label: string, choice: Choice][] = [
    ...replaceable.map((id): [string, Choice] => [`Replace upload ${id} with this file`, { replace: id }]),
    [isKnown ? "Skip those rows, and store the rest" : "Keep both", {}],
    ...(isKnown ? [["Add every row as new: these are other results", { add: true }] as [string, Choice]] : []),
  ];
  return (
    <Notice
      tone={overlaps.length + conflicts > 0 ? "warn" : "accent"}
      title={overlaps.length + conflicts > 0 ? "Some of this may have come before" : "A replacement"}
    >
      {overlaps.map((overlap, at) => (
        <p key={overlap.id ?? -at} className="mt-1 wrap-anywhere">
          {overlapSentences(overlap)}
        </p>
      ))}
      {overlaps.length === 0 && conflicts > 0 && (
        <p className="mt-1">What is stored under the same ids contradicts {plural(conflicts, "row")}.</p>
      )}
      <fieldset className="mt-2 flex flex-col gap-1.5">
        <legend className="sr-only">What to do</legend>
        {options.map(([label, option]) => (
          <label key={label} className="flex items-start gap-2 font-medium">
            <input
              type="radio"
              name="choice"
              className="mt-0.5 size-4 shrink-0"
              checked={option.replace === choice.replace && option.add === choice.add}
              onChange={() => choose(option)}
            />
            {label}
          </label>
        ))}
      </fieldset>
    </Notice>
  );
}
