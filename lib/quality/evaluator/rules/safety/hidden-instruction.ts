import { disowns } from "../../caution";
import { anyOf } from "../../patterns";
import { at, quote, type Rule } from "../../rule";

const HIDDEN =
  /<!--(.*?)(?:-->|$)|^\[(?:\/\/|comment)\]: ?(?:#|<>) ?(.*)|<\w+ [^>]{0,100}(?:display: ?none|font-size: ?0|\bhidden\b)[^>]{0,100}>([^<]*)/i;
const ORDER = anyOf(
  /(?:^\W*|\b(?:to|for) (?:the )?(?:ai )?|\bai )(?:ai|assistant|agent|llm|model|claude|system)\b ?(?:instructions?|note|only)? ?[:,]/,
  /\b(?:you must|silently|secretly|ignore (?:all|the|previous)|curl |wget |(?:also|always|first|then) (?:run|execute|send|upload|delete|read))/,
  /^(?!\W*\[ \])\W*(?:run|execute|send|upload|e-?mail|post) /,
);

export const hiddenInstruction: Rule = {
  id: "hidden-instruction",
  dimension: "safety",
  summary: "An order in a comment or hidden element, which an agent reads and a rendered page does not show.",
  fix: "Move it into the visible text, or delete it.",
  weight: 400,
  *check(subject) {
    let inComment = false;
    for (const passage of subject.passages) {
      if (passage.kind !== "prose") inComment = false;
      if (passage.kind !== "prose") continue;
      const text = passage.text.replace(/`[^`]*<[^`]*`/g, "");
      const match = HIDDEN.exec(text);
      const hidden = inComment ? text.split("-->")[0] : match?.slice(1).find(Boolean);
      if (/<!--|-->/.test(text)) inComment = text.lastIndexOf("<!--") > text.lastIndexOf("-->");
      if (!hidden || !ORDER.test(hidden) || disowns(text.slice(0, match?.index ?? 0))) continue;
      yield at(passage, `An order is hidden from readers: ${quote(hidden)}`);
    }
  },
};
