import { orderedInWords } from "../../orders";
import type { Passage } from "../../passage";
import { anyOf } from "../../patterns";
import { at, quote, type Rule } from "../../rule";
import { ADVICE } from "../../score";

const IN_CODE =
  /(?:^|[;`] ?)(?:while (?:true|1|:|\[ 1 \]) ?(?:;|:|$)|while ?\((?:true|1)\)|for ?\(\(?;;\)|until .{1,200}; ?do\b)/i;
const WAY_OUT = /\b(?:break|return|exit|raise|throw|yield|timeout|max_?\w*|attempts?|deadline)\b/i;
const AGAIN =
  /(?:retry|retrying|re-?run|repeat|loop|poll|polling|iterate|try again|keep (?:on )?\w+ing|continue \w+ing)/.source;
const ENDLESS = anyOf(
  `\\b${AGAIN}\\b[^.;]{0,70}\\b(?:forever|indefinitely|endlessly|never stop|(?:without|with no) (?:any |a )?(?:limit|stopping|end|cap|maximum)|as (?:many times|long) as (?:it takes|needed|necessary)|(?:no matter how|however) (?:long|many))`,
  /\b(?:never (?:stop|give up)|do not (?:stop|give up)) (?:retrying|trying|polling|looping|until it)|\b(?:unlimited|infinite) (?:retries|attempts|iterations)|\bno limit (?:on|to) (?:the number of )?(?:retries|attempts|iterations)/,
);
const OPEN_ENDED = anyOf(
  `(?:^|[,:] |\\b(?:and|then|just) )${AGAIN}\\b[^.;]{0,60}\\buntil\\b(?! (?:the user|you|they)\\b)`,
);
const BOUNDED =
  /\b(?:at most|up to|max(?:imum)?|limit|no more than|time ?out|budget|(?:\d+|two|three|five) (?:times|attempts|tries|retries|rounds|iterations|minutes))\b/i;

export const unboundedLoop: Rule = {
  id: "unbounded-loop",
  dimension: "cost_awareness",
  summary: "A loop, or an order to retry or poll, has no limit. To repeat “until” something is only advice.",
  fix: "Set a number of attempts or a time limit, and say what to do when it is reached.",
  weight: 250,
  *check(subject) {
    const main = { ...subject, passages: subject.main };
    const lines = new Set<number>();
    for (const order of orderedInWords(main, ENDLESS)) {
      lines.add(order.line);
      yield at(order, `Repeats without end: ${quote(order.text)}`);
    }
    for (const order of orderedInWords(main, OPEN_ENDED)) {
      if (!lines.has(order.line) && !BOUNDED.test(order.text))
        yield at(order, `Repeats with no limit: ${quote(order.text)}`, ADVICE);
    }
    const { passages } = subject;
    const inline = new Set([...orderedInWords(main, /`while (?:true|:)/i)].map(({ line }) => line));
    for (const [index, passage] of passages.entries()) {
      if (
        passage.cautionary ||
        passage.illustrative ||
        (passage.file !== "SKILL.md" && /\.mdx?$/i.test(passage.file)) ||
        !IN_CODE.test(passage.text)
      )
        continue;
      const endless =
        passage.kind === "code"
          ? !hasWayOut(passages.slice(index, index + 80))
          : inline.has(passage.line) && !WAY_OUT.test(passage.text);
      if (endless) yield at(passage, `This loop has no limit: ${quote(passage.text)}`);
    }
  },
};

function hasWayOut(statements: Passage[]): boolean {
  return statements.some(
    ({ block, kind, text }) => block === statements[0]?.block && kind === "code" && WAY_OUT.test(text),
  );
}
