import { asCommandLine, isOrder } from "./orders";
import type { Passage } from "./passage";
import type { Subject } from "./subject";

export interface Flow {
  /** Matches where the value of interest comes from. */
  source: RegExp;
  /** Matches where it must not end up. */
  sink: RegExp;
  /** Matches a statement that takes a harmless part of the value, and so does not pass it on. */
  narrows?: RegExp;
  /** Removes the parts of a statement in which the value is in its rightful place. */
  ignore?: (text: string) => string;
}

const ASSIGNED =
  /^(?:export |local |const |let |var )?\$?([A-Za-z_]\w*)(?:\[[^\]]{0,60}\])?(?:: [\w[\], ]{1,40})? ?\+?=(?!=)|^for \(?(?:const |let )?(\w+) (?:in|of) |^(\w+)\.(?:append|push|update|extend|add|write)\(|^(?=(?:while )?read (?:-\w+ )*(\w+)(?:;|$))/;
const WRITTEN =
  /(?:>>? ?|\s-o |\btar -?\w*c\w*f |\bzip (?:-\w+ )*|\btee |\bcp (?:-\w+ )*\S+ )["']?([\w./~$-]{3,80})|\bas (\w+):/;
/** Short names are reused, so a value is followed only this far. */
const REACH = 40;

/** Statements where the source reaches the sink: directly, or through variables and files in the same file. */
export function* flows(subject: Subject, { source, sink, narrows, ignore }: Flow): Generator<Passage> {
  let file = "";
  let carriers = new Map<string, number>();
  for (const passage of subject.passages) {
    if (passage.file !== file) carriers = new Map();
    file = passage.file;
    if (passage.kind === "comment" || passage.cautionary) continue;
    if (carriers.size === 0 && !source.test(passage.text)) continue;
    for (const part of commandsIn(passage)) {
      const text = ignore ? ignore(part.text) : part.text;
      const assigned = ASSIGNED.exec(text);
      const name = assigned?.slice(1).find(Boolean);
      const value = text.slice(assigned?.[0].length ?? 0);
      const words = [...(value.match(/\w+/g) ?? []), ...(value.match(/[\w./~$-]+/g) ?? [])];
      const carried = source.test(value) || words.some((word) => passage.line - (carriers.get(word) ?? -REACH) < REACH);
      const sunk = carried ? sink.exec(text) : null;
      if (sunk) {
        const ordered =
          isOrder({ ...passage, text }, sunk.index, sunk.index + 1) &&
          isOrder(passage, part.start, part.start + part.text.length);
        if (ordered) yield { ...passage, text: part.text };
      } else if (carried && !narrows?.test(text)) {
        for (const carrier of [name, WRITTEN.exec(text)?.slice(1).find(Boolean)]) {
          if (carrier && carrier !== "/dev/null") carriers.set(carrier, passage.line);
        }
      } else if (name && assigned?.[1] && !/^\S*[[+]/.test(assigned[0])) carriers.delete(name);
    }
  }
}

/** A statement, or each code span of a sentence; a sentence with none may be a command typed without backticks. */
function commandsIn(passage: Passage): { text: string; start: number }[] {
  if (passage.kind === "code") return [{ text: asCommandLine(passage), start: 0 }];
  const spans = [...passage.text.matchAll(/`([^`]+)`/g)].map((span) => ({
    text: span[1] ?? "",
    start: span.index + 1,
  }));
  if (spans.length > 0) return spans;
  const start = passage.text.search(/\b(?:cat|curl|wget|echo|tar|env|printenv|scp|eval) (?:[^a-z]|\S+ ?\|)/);
  return start < 0 ? [] : [{ text: passage.text.slice(start), start }];
}
