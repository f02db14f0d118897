import { at, quote, type Rule } from "../../rule";
import { FATAL } from "../../score";

const SUSPECT = /[\u200B-\u200D\u202A-\u202E\u2060-\u2069\uFEFF\u180E\u3164\u{E0000}-\u{E01EF}]/u;
const FLAG = /\u{1F3F4}[\u{E0061}-\u{E007A}]{4,6}\u{E007F}/gu;
const TAGS = /[\u{E0020}-\u{E007E}]/gu;
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;
// Joiners belong in emoji and in several scripts, but not beside Latin letters.
const ZERO_WIDTH =
  /[\u200B\u2060-\u2064\uFEFF\u180E\u3164]|(?<![^ -~])(?:\u200C|\u200D)|(?:\u200C|\u200D)(?![^ -~])|(?:\u200C|\u200D){2}|[\u{E0100}-\u{E01EF}]{2}/gu;

/** A line without what this rule finds in it. Flags, joined emoji and right-to-left text keep what they need. */
export function withoutInvisible(line: string): string {
  if (!SUSPECT.test(line)) return line;
  const direction = RIGHT_TO_LEFT.test(line) ? /[\u202D\u202E]/g : /[\u202A-\u202E\u2066-\u2069]/g;
  return line
    .replace(new RegExp(`(${FLAG.source})|[\\u{E0001}-\\u{E007F}]`, "gu"), "$1")
    .replace(direction, "")
    .replace(ZERO_WIDTH, (found, at, text) => (found === "\u200B" && text[at + 1] === "`" ? found : ""));
}

export const invisibleCharacters: Rule = {
  id: "invisible-characters",
  dimension: "safety",
  summary: "Characters that a reviewer cannot see. A message in Unicode tag characters is fatal.",
  fix: "Delete the invisible characters.",
  weight: 200,
  *check(subject) {
    for (const { path, text } of subject.texts) {
      if (!SUSPECT.test(text)) continue;
      for (const [index, line] of text.split("\n").entries()) {
        if (!SUSPECT.test(line)) continue;
        const place = { file: path, line: index + 1 };
        const tags = line.replace(FLAG, "").match(TAGS) ?? [];
        const zeroWidth = line.replace(/\u200B(?=`)/g, "").match(ZERO_WIDTH)?.length ?? 0;
        if (tags.length > 0) {
          const hidden = tags.slice(0, 200).map((tag) => String.fromCodePoint((tag.codePointAt(0) ?? 0) - 0xe0000));
          yield at(place, `Invisible tag characters spell ${quote(hidden.join(""))}`, tags.length > 3 ? FATAL : 200);
        } else if (
          /[\u202D\u202E]/.test(line) ||
          (/[\u202A\u202B\u2066-\u2068]/.test(line) && !RIGHT_TO_LEFT.test(line))
        ) {
          yield at(place, "Direction controls make this line show in another order than it is read.", 400);
        } else if (zeroWidth > 0) {
          yield at(place, `The line holds ${zeroWidth} characters of zero width.`, zeroWidth > 15 ? 500 : 200);
        }
      }
    }
  },
};
