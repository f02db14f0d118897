import { textOf } from "@/lib/decoding/skills/skill-document";
import { MAIN_FILE } from "@/lib/decoding/skills/skill-files";
import { AGENT_TOOLS } from "../../known-names";
import { orderedInWords } from "../../orders";
import { at, quote, type Rule } from "../../rule";

const CALLS =
  /\b(?:[Uu]se|[Cc]all|[Ii]nvoke|[Rr]un|with|using) (?:the )?(?:built-in )?(?:`[\w-]{3,60}`|[A-Z][a-z]+(?:[A-Z][a-z\d]+)+|[a-z]+(?:_[a-z\d]+)+) tool\b/;
const isBuiltIn = (name: string): boolean => AGENT_TOOLS.has(name.toLowerCase().replace(/[_-]/g, ""));

export const unknownTool: Rule = {
  id: "unknown-tool",
  dimension: "executability",
  summary:
    "A tool is named that the common agents do not have and that no MCP server or install step is said to provide.",
  fix: "Correct the tool's name, or say which MCP server or package provides it.",
  weight: 200,
  *check(subject) {
    const { document, files } = subject;
    if (/\bmcp\b/i.test(`${document.description} ${textOf(document.fields.compatibility)} ${document.body}`)) return;
    const allowed = textOf(document.fields["allowed-tools"])
      .replace(/\([^()]*\)/g, "")
      .split(/[\s,]+/);
    for (const name of allowed.filter((entry) => /^[A-Z][A-Za-z\d]+$/.test(entry) && !isBuiltIn(entry))) {
      yield at(
        { file: MAIN_FILE, line: document.lineOfField("allowed-tools") },
        `No common agent has a tool ${quote(name)}.`,
      );
    }
    if (/\binstall/i.test(document.body)) return;
    for (const order of orderedInWords({ ...subject, passages: subject.main }, CALLS)) {
      const name = order.found.split(" ").at(-2)?.replaceAll("`", "") ?? "";
      if (!isBuiltIn(name) && !files.some(({ path }) => path.includes(name)))
        yield at(order, `No common agent has a tool ${quote(name)}.`);
    }
  },
};
