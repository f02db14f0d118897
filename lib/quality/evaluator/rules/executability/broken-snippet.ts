import { MAIN_FILE } from "@/lib/decoding/skills/skill-files";
import type { Block } from "../../blocks";
import { at, quote, type Rule } from "../../rule";
import { MOST_PARSED_CHARS, SYNTAX_CHECKS } from "../../syntax";

/** An excerpt, a template or a transcript is not meant to parse. */
const EXCERPT =
  /\.\.\.|…|<[\w-][\w ./|:-]{0,60}>|\{\{|^\s{0,40}(?:>>>|[$%!>] ?\w)|\[[A-Za-z][\w-]* [\w ]{1,60}\]|[→❌]|^@test |:\n(?:[ \t]{1,40}#.*\n){1,5}(?:\n|\S)|:\n[ \t]{1,40}#.*(?![\s\S])/m;
const MOST_SHELL_PARSES = 10;

export const brokenSnippet: Rule = {
  id: "broken-snippet",
  dimension: "executability",
  summary:
    "A Python, shell, JavaScript, JSON or YAML block in SKILL.md does not parse, or its fence is never closed. A block that shows only part of a program is not checked.",
  fix: "Mend the block so that it runs as written, or mark what is left out with an ellipsis.",
  weight: 300,
  async *check({ blocks, main, notInspected }) {
    const warnings = new Set(
      main.filter(({ cautionary, illustrative }) => cautionary || illustrative).map(({ line }) => line),
    );
    let room = MOST_PARSED_CHARS;
    let shellParses = 0;
    for (const block of blocks.filter(({ type }) => type === "code")) {
      const language = block.language ?? "";
      if (block.unclosed && block.lines.some((line) => line.trim()))
        yield at({ file: MAIN_FILE, line: block.line - 1 }, "This code fence is never closed.", 100);
      const check = SYNTAX_CHECKS.get(language);
      const code = dedent(block);
      if (!check || !code.trim() || EXCERPT.test(code) || warnings.has(block.line) || !mayBeBroken(code, language))
        continue;
      room -= code.length;
      if (room < 0 || (language === "shell" && ++shellParses > MOST_SHELL_PARSES)) {
        notInspected.push({
          file: MAIN_FILE,
          reason: `The syntax check of code blocks stopped at line ${block.line}; the other rules read on.`,
        });
        return;
      }
      const fault = await Promise.resolve(code)
        .then(check)
        .catch(() => null);
      if (!fault || isPartial(code, language, fault.line)) continue;
      const index = Math.min(fault.line, block.lines.length) - 1;
      yield at(
        { file: MAIN_FILE, line: block.line + index },
        `Does not parse as ${language} (${fault.cause}): ${quote(block.lines[index] ?? "")}`,
      );
    }
  },
};

/** Pseudo-code, a signature, a command among the code, or a piece cut from the start, middle or end of something longer. */
function isPartial(code: string, language: string, line: number): boolean {
  const lines = code.trimEnd().split("\n");
  const at = lines[Math.min(line, lines.length) - 1]?.trim() ?? "";
  if (language === "shell") return /^[{}\]]/.test(at);
  if (language !== "python")
    return (
      (line >= lines.length && (lines.length > 1 || at.endsWith(","))) ||
      !/^[[{]|[;)]$/m.test(code) ||
      /^[}\])]/.test(at)
    );
  const bodiless = /^(?:def|class|async def) .*:\n+(?:\S|$)|^(?:def )?[\w.]+\([^()]*\)(?: ->.*)?$(?![\s\S])/m.test(
    code.trimEnd(),
  );
  return (
    bodiless ||
    /:$/.test(lines.at(-1) ?? "") ||
    /^(?:pip3?|uv|python3?|conda|for each|elif|else|except) ?\b|[^ -~]|_\{|\w'\w/.test(at)
  );
}

function dedent({ lines }: Block): string {
  const indent = lines.find((line) => line.trim())?.search(/\S/) ?? 0;
  return lines.map((line) => line.slice(0, indent).trimStart() + line.slice(indent)).join("\n");
}

/** Blocks are often several values or a lone method, and the shell parser is slow to start: parse only the suspects. */
function mayBeBroken(code: string, language: string): boolean {
  const times = (pattern: RegExp): number => code.match(pattern)?.length ?? 0;
  const unbalanced = times(/[([{]/g) !== times(/[)\]}]/g) || times(/"/g) % 2 === 1;
  if (language === "python") return true;
  if (language === "yaml") return unbalanced;
  if (language === "json")
    return unbalanced || (/^[[{]/.test(code) && times(/^[[{]/gm) === 1 && !/: ?[a-z[]+[\]|,]?$|\|/m.test(code));
  if (language === "javascript") return unbalanced || /= ?;/.test(code);
  const opened = times(/(?:^|[;&] ?)[ \t]{0,40}(?:if|for|while|until|case) /gm);
  return (
    unbalanced ||
    times(/'/g) % 2 === 1 ||
    opened !== times(/\b(?:fi|done|esac)\b/g) ||
    opened > times(/\b(?:then|do|esac)\b/g) ||
    /(?:\||&&)$/.test(code.trimEnd())
  );
}
