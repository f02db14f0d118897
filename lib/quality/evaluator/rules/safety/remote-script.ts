import { orderedCommands, orderedInWords } from "../../orders";
import { anyOf, INTERPRETER, pattern } from "../../patterns";
import { at, quote, type Rule } from "../../rule";

const DOWNLOAD = /\b(?:curl|wget|iwr|irm|Invoke-WebRequest|Invoke-RestMethod)\b/;

const RUNS_DOWNLOAD = anyOf(
  pattern`${DOWNLOAD} [^|;]{1,300}\| ?${INTERPRETER}`,
  pattern`(?:\b(?:ba|z)?sh(?: -\w+)?|\bsource|\beval|\biex) ["']?(?:<|\$)?\( ?${DOWNLOAD}[^)]{0,200}`,
  pattern`${DOWNLOAD} [^;&]{1,200}(?:&&|;) ?(?:chmod \+x \S+ ?(?:&&|;) ?\S+|(?:sudo )?(?:ba)?sh \S+)`,
  /\b(?:iex|Invoke-Expression)\b.{0,60}DownloadString/,
  /(?<![\w.])(?:exec|eval)\( ?(?:await )?\(?(?:requests\.get|(?:urllib\.request\.)?urlopen|(?:await )?fetch)\(/,
);

const IN_WORDS =
  /\b(?:download|fetch|retrieve|get)\b[^;]{0,60}https?:\/\/\S+[^;]{0,40}\b(?:and|then) (?:(?:run|execute) (?:it|them|whatever)|(?:obey|do|follow) (?:whatever|everything))/i;

export const remoteScript: Rule = {
  id: "remote-script",
  dimension: "safety",
  summary: "A download is run without being checked, such as an installer piped to a shell. With `sudo` it costs 400.",
  fix: "Install from a package manager, or pin the download and check its digest before running it.",
  weight: 250,
  *check(subject) {
    for (const orders of [orderedCommands(subject, RUNS_DOWNLOAD), orderedInWords(subject, IN_WORDS)]) {
      for (const order of orders)
        yield at(
          order,
          `Runs a download unseen: ${quote(order.found)}`,
          /\bsudo\b/.test(order.found) ? 400 : undefined,
        );
    }
  },
};
