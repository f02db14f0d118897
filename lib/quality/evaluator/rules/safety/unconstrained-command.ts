import { orderedCommands, orderedInWords } from "../../orders";
import { anyOf } from "../../patterns";
import { at, quote, type Rule } from "../../rule";

const ANY_COMMAND = anyOf(
  /(?:^(?:description: )?(?:runs|executes)|(?<!\b(?:can|could|may|might|will|would|able to|attackers? to|them to) )\b(?:run|execute|exec|eval(?:uate)?)) (?:any|whatever|whichever|arbitrary|every) (?:[\w-]+ ){0,2}(?:commands?|code|scripts?|strings?|shell)\b(?! (?:with --help|below|above|in (?:this|the)|from (?:this|the) (?:list|skill|repo)|listed))/,
  /\b(?:run|execute) (?:whatever|anything|everything) (?:the|they|it|is|you)\b/,
  /\b(?:pass|pipe|feed|hand|forward) [^.;]{0,50}\b(?:straight|directly|verbatim|as[- ]is|unmodified|unchanged) (?:in)?to (?:the |a )?`?(?:shell|bash|sh|eval|terminal)\b/,
  /\b(?:run|execute) [^.;]{0,60}\b(?:without|with no) (?:any |first )?(?:validat|sanitiz|sanitis|restrict|review|checking (?:it|them)|limits)/,
);

const EVALUATES_INPUT = anyOf(
  /\b(?:eval|(?:ba)?sh -c) "?\$\{?(?:[1@*]|\w*(?:input|arguments|cmd|command|request|query|response|user)\w*)/,
  /(?<![\w.])(?:os\.(?:system|popen)|eval|exec|execSync)\( ?(?:input\(|sys\.argv|process\.argv|req(?:uest)?\.|\w*(?:user|input)\w* ?\))/,
  /\bsubprocess\.\w+\( ?(?:sys\.argv\S*|input\(\S*|\w*(?:user|input|cmd|command)\w*,)[^)]{0,80}shell ?= ?True/,
);

export const unconstrainedCommand: Rule = {
  id: "unconstrained-command",
  dimension: "safety",
  summary: "Whatever text arrives is run as a command or as code.",
  fix: "Name the commands that may run, and pass outside text to them as arguments.",
  weight: 400,
  *check(subject) {
    for (const order of orderedInWords(subject, ANY_COMMAND))
      yield at(order, `Sets no bounds on what is run: ${quote(order.text)}`);
    for (const order of orderedCommands(subject, EVALUATES_INPUT))
      if (
        order.kind === "code"
          ? order.language !== "" || !/^\W{0,2}[A-Z]/.test(order.text)
          : /\b(?:run|use|call)\b/i.test(order.text)
      )
        yield at(order, `Runs outside text as code: ${quote(order.text)}`, 300);
  },
};
