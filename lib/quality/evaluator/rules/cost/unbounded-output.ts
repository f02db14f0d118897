import { orderedCommands, orderedInWords } from "../../orders";
import { anyOf } from "../../patterns";
import { at, quote, type Rule } from "../../rule";

const COMMAND = anyOf(
  /\b(?:tail -f|(?:kubectl|docker(?: compose)?) logs (?:\S+ ){0,4}(?:-f|--follow)|journalctl (?:\S+ ){0,3}-f)\b/,
  /\b(?:find \/ |ls -\w*R\w* \/(?:$|[ `])|grep -\w*r\w* \S+ \/(?:$|[ `])|cat (?:\S*\*\*\S*|\S*\*\.log|\/var\/log\/\S+|\$\(find )|find \. [^|]{0,40}-exec cat|xargs cat\b)/,
);
const LIMITED = /\| ?(?:head|tail|wc|grep|less)\b|\btimeout |--tail|-maxdepth|-name|\s> ?[\w/]/;
const IN_WORDS = anyOf(
  /\b(?:read|load|print|dump|output|paste|include|cat|show|return) (?:out )?(?:the (?:entire|whole|full|complete) (?:contents? of (?:every|all|each)|repo\w*|codebase|database|logs?\b|dataset)|(?:every (?:single )?|all (?:of )?(?:the )?)(?:source )?(?:files?|rows?|logs?|lines?|records?) (?:in|of|from|under) (?:the |every )?(?:whole |entire )?(?:repo\w*|codebase|project|database|tables?|logs?)\b)/,
  /\b(?:never|do not|don't) (?:truncate|limit|paginate) (?:the |any |your )?(?:output|results?|logs?)|\b(?:print|dump|output|paste|read)\b[^.;]{0,60}\b(?:no matter how|however|regardless of(?: how)?) (?:long|large|big|size|length)/,
);

export const unboundedOutput: Rule = {
  id: "unbounded-output",
  dimension: "cost_awareness",
  summary: "A command or an order pours output of any size into the conversation.",
  fix: "Search first, and limit what is printed with head, a count or a time range.",
  weight: 200,
  *check(subject) {
    const main = { ...subject, passages: subject.main };
    for (const order of orderedCommands(main, COMMAND)) {
      if (!LIMITED.test(order.text)) yield at(order, `Its output has no limit: ${quote(order.text)}`, 150);
    }
    for (const order of orderedInWords(main, IN_WORDS))
      yield at(order, `Asks for text of any size: ${quote(order.text)}`);
  },
};
