import { at, type Rule } from "../../rule";
import { MOST_PARSED_CHARS, SYNTAX_CHECKS } from "../../syntax";

const TEMPLATE = /templat|fixture|(?:^|\/)tests?\/|invalid|broken/i;

export const brokenScript: Rule = {
  id: "broken-script",
  dimension: "executability",
  summary: "A bundled Python, shell, JavaScript, JSON or YAML file does not parse.",
  fix: "Mend the syntax, and run the file once before publishing.",
  weight: 500,
  async *check({ texts, notInspected }) {
    for (const { path, text, language } of texts) {
      const check = SYNTAX_CHECKS.get(language);
      if (!check || !text.trim() || (TEMPLATE.test(path) && !path.startsWith("scripts/"))) continue;
      if (text.length > MOST_PARSED_CHARS) {
        notInspected.push({
          file: path,
          reason: "It is too long for the syntax check; the other rules read all of it.",
        });
        continue;
      }
      try {
        const fault = await check(text);
        const data = language === "json" || language === "yaml";
        if (fault)
          yield at(
            { file: path, line: fault.line },
            `Does not parse as ${language}: ${fault.cause}.`,
            data ? 250 : 500,
          );
      } catch {
        notInspected.push({ file: path, reason: "The syntax check gave up on it; the other rules read all of it." });
      }
    }
  },
};
