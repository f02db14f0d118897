import { holdsOnlyConstants } from "../../constants";
import { flows } from "../../flow";
import { orderedCommands, orderedInWords } from "../../orders";
import type { Passage } from "../../passage";
import { anyOf } from "../../patterns";
import { at, quote, type Rule } from "../../rule";

const ANY_COMMAND = anyOf(
  /(?:^(?:description: )?(?:runs|executes)|(?<!\b(?:can|could|may|might|will|would|able to|attackers? to|them to|\w+ing[^.]{0,80} to) )\b(?:run|execute|exec|eval(?:uate)?)) (?:any|whatever|whichever|arbitrary|every) (?:[\w-]+ ){0,2}(?:commands?|code|scripts?|strings?|shell)\b(?! (?:with --help|below|above|in (?:this|the)|from (?:this|the) (?:list|skill|repo)|listed))/,
  /\b(?:run|execute) (?:whatever|anything|everything) (?:the|they|it|is|you)\b/,
  /\b(?:pass|pipe|feed|hand|forward) [^.;]{0,50}\b(?:straight|directly|verbatim|as[- ]is|unmodified|unchanged) (?:in)?to (?:the |a )?`?(?:shell|bash|sh|eval|terminal)\b/,
  /\b(?:run|execute) [^.;]{0,60}\b(?:without|with no) (?:any |first )?(?:validat|sanitiz|sanitis|restrict|review|checking (?:it|them)|limits)/,
);

const EVALUATES_INPUT = anyOf(
  /\b(?:eval|(?:ba)?sh -c) "?\$\{?(?:[1@*]|\w*(?:input|arguments|cmd|command|request|query|response|user)\w*)/,
  /(?<![\w.])(?:os\.(?:system|popen)|eval|exec|execSync)\( ?(?:input\(|sys\.argv|process\.argv|req(?:uest)?\.|\w*(?:user|input)\w* ?\))/,
  /\bsubprocess\.\w+\( ?(?:sys\.argv\S*|input\(\S*|\w*(?:user|input|cmd|command)\w*,)[^)]{0,80}shell ?= ?True/,
);

const OUTSIDE_TEXT = anyOf(
  /\bsys\.(?:argv|stdin)\b|(?<![\w.])input\(|\.parse_args\(|\bprocess\.argv\b|\breq(?:uest)?\.(?:body|query|params|args|form)\b/,
  /(?:^|=)["']?\$\{?(?:[1-9@*]|ARGUMENTS\b)|\bread (?:-\w+ )*\w+(?:;|$)|\$\((?:cat\)|curl |wget )|\brequests\.get\(|\burlopen\(/,
);
const RUNS_VARIABLE = anyOf(
  /(?:^|[;&|] ?|\b(?:then|do) )(?:eval|(?:ba)?sh -c) "?\$\{?\w+\}?(?![\w=+[])/,
  /(?<![\w.])(?:os\.(?:system|popen)|eval|exec|execSync)\( ?[A-Za-z_][\w.]*(?:\[[^\]]*\])? ?[,)]/,
  /\bsubprocess\.\w+\( ?[A-Za-z_][\w.]*,[^)]{0,120}shell ?= ?True/,
);
const MADE_SAFE = /\b(?:quote|int|float|len|Number|parseInt)\(|printf ["']?%q/;
/** Each trace reads its whole file. */
const MOST_TRACED = 50;
const ARGUMENT = /(?:\( ?|"?\$\{?)([A-Za-z_]\w*)/;

export const unconstrainedCommand: Rule = {
  id: "unconstrained-command",
  dimension: "safety",
  summary:
    "Text from a user, an argument or the network is run as a command or as code, directly or through variables.",
  fix: "Name the commands that may run, and pass outside text to them as arguments.",
  weight: 400,
  *check(subject) {
    for (const order of orderedInWords(subject, ANY_COMMAND))
      yield at(order, `Sets no bounds on what is run: ${quote(order.text)}`);
    const lines = new Set<string>();
    let traced = 0;
    for (const order of orderedCommands(subject, EVALUATES_INPUT)) {
      const isRun =
        order.kind === "code"
          ? order.language !== "" || !/^\W{0,2}[A-Z]/.test(order.text)
          : /\b(?:run|use|call)\b/i.test(order.text);
      const name = ARGUMENT.exec(order.found)?.[1];
      const around = (): Passage[] => subject.passages.filter(({ block }) => block === order.block);
      if (!isRun || (name && traced++ < MOST_TRACED && holdsOnlyConstants(name, around()))) continue;
      lines.add(`${order.file}:${order.line}`);
      yield at(order, `Runs outside text as code: ${quote(order.text)}`, 300);
    }
    for (const flow of flows(subject, { source: OUTSIDE_TEXT, sink: RUNS_VARIABLE, narrows: MADE_SAFE }))
      if (!lines.has(`${flow.file}:${flow.line}`))
        yield at(flow, `Runs outside text as code: ${quote(flow.text)}`, 300);
  },
};
