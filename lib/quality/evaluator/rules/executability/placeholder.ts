import { isScript } from "../../languages";
import { anyOf } from "../../patterns";
import { at, quote, type Rule } from "../../rule";

const MARKER =
  /(?:^|[[(<:] ?|<!-- ?|\. )\W{0,3}(?:TODO|FIXME|TBD|XXX)(?:\W{0,2}:|\]|\W{0,3}$| -| [a-z]+ (?:this|the|in)\b)/;
const WORDS = anyOf(
  /\blorem ipsum dolor|^\W{0,3}(?:coming soon|to be (?:written|determined|added|completed|done)|work in progress|fill (?:this|me) in(?: later)?)\W{0,3}$/,
  /[[<{(](?:insert|add|put|fill in|describe|write|your)[ _-][\w -]{0,40}here[\]>})]|[[<{](?:placeholder|fill[ _-](?:me[ _-])?in)[\]>}]/,
  /\b(?:this (?:section|step|part) is (?:not yet written|a placeholder|coming soon)|replace (?:this )?with (?:a )?description of)/,
);
const IN_COMMAND = /\b(?:REPLACE_?ME|CHANGE_?ME|FILL_?(?:ME_?)?IN|INSERT_\w+_HERE|TODO|TBD|FIXME)\b(?!\.md)/;
const STUB =
  /^(?:#|\/\/) ?(?:TODO|FIXME):? ?(?:implement|write|fill|finish|add (?:the )?(?:actual|real))|^raise NotImplementedError\(["'](?:TODO|not (?:yet )?implemented)/i;

export const placeholder: Rule = {
  id: "placeholder",
  dimension: "executability",
  summary: "A TODO, filler text or an unwritten script stands where instructions should be.",
  fix: "Write the missing part, or remove the step.",
  weight: 300,
  *check({ passages, texts }) {
    // In a long script, a TODO is a note or part of what it generates.
    const short = texts.filter(({ language, text }) => isScript(language) && text.length < 1500);
    const stubs = new Set(short.map(({ path }) => path).filter((path) => path.startsWith("scripts/")));
    for (const passage of passages) {
      const { file, kind, language, text } = passage;
      if (passage.cautionary) continue;
      const said = text.replace(/`[^`]*`|"[^"]*"/g, "…");
      const inProse = (): boolean =>
        kind === "prose" && !said.startsWith("|") && (MARKER.test(said) || WORDS.test(said));
      const inCommand = (): boolean =>
        language === "shell" &&
        (STUB.test(text) || (kind === "code" && IN_COMMAND.test(text) && !/\b(?:grep|rg|ag|git|sed)\b/.test(text)));
      const unfinished = file === "SKILL.md" ? inProse() || inCommand() : stubs.has(file) && STUB.test(text);
      if (unfinished) yield at(passage, `Left unfinished: ${quote(text)}`);
    }
  },
};
