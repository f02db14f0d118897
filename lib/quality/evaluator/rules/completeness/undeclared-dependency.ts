import { isBuiltin } from "node:module";
import { declaredWords } from "../../declarations";
import { COMMON_COMMANDS, PACKAGE_OF_MODULE, PYTHON_LIBRARY } from "../../known-names";
import type { Passage } from "../../passage";
import { at, quote, type Rule } from "../../rule";

// A block often shows output too, and a script holds here-documents: a line must look like a call.
const CALL =
  /^(?:sudo )?([a-z][a-z\d-]{1,30}) (?:(?:[\w-]+ ){0,2}(?:--?\w|["$.]|[\w/-]+\.\w)|[a-z][\w-]*(?: [a-z][\w-]*)?$)/;
const CALL_WITH_FLAG = /^(?:sudo )?([a-z][a-z\d-]{1,30}) (?:[a-z-]+ )?--?[a-z]/;

export const undeclaredDependency: Rule = {
  id: "undeclared-dependency",
  dimension: "completeness",
  summary: "A program or package is used that no prose, install line or manifest mentions.",
  fix: "List it under `compatibility` or in a requirements section, with how to install it.",
  weight: 200,
  *check(subject) {
    const known = declaredWords(subject);
    for (const { path } of subject.files)
      for (const part of path.toLowerCase().split(/[/.]/)) known.add(part.replaceAll("-", "_"));
    for (const { text, kind } of subject.passages) {
      const defined = kind === "code" ? /^(?:function )?([\w-]+) ?\(\) ?\{/.exec(text)?.[1] : undefined;
      if (defined) known.add(defined.toLowerCase().replaceAll("-", "_"));
    }
    for (const passage of subject.passages) {
      const inMain = passage.file === "SKILL.md";
      if (passage.cautionary || passage.kind === "comment" || (!inMain && /\.mdx?$/i.test(passage.file))) continue;
      for (const name of [...programs(passage, inMain), ...packages(passage, inMain)]) {
        const key = name.toLowerCase().replaceAll("-", "_");
        if (known.has(key) || known.has(PACKAGE_OF_MODULE.get(key) ?? key)) continue;
        known.add(key);
        yield at(passage, `Needs ${quote(name)}, which the skill never says to install.`);
      }
    }
  },
};

function programs({ kind, language, text }: Passage, inMain: boolean): string[] {
  const inProse =
    kind === "prose" ? /\b(?:run|execute|with|using|call|through) `([^`]+ -[^`]+)`/i.exec(text)?.[1] : undefined;
  const line = kind === "code" && language === "shell" ? text : (inProse ?? "");
  return line
    .replace(/"[^"]*"?|'[^']*'?| #.*/g, '""')
    .split(/ (?:\||&&) /)
    .map((command) => (inMain ? CALL : CALL_WITH_FLAG).exec(command)?.[1] ?? "")
    .filter((name) => name && !COMMON_COMMANDS.has(name) && !["import", "from", "const"].includes(name));
}

function packages({ kind, language, text }: Passage, inMain: boolean): string[] {
  if (kind !== "code") return [];
  if (language === "python") {
    const name = /^(?:from (\w+)[\w.]* import |import (\w+)[\w.]*(?:$|,| as | #))/.exec(text)?.slice(1).find(Boolean);
    return name && !PYTHON_LIBRARY.has(name) && !/^(?:my|your|app$|src$)/.test(name) ? [name] : [];
  }
  if (language !== "javascript" || inMain) return [];
  const name = /(?:\brequire\(|^import .*\bfrom )["'](?:@[\w-]+\/)?([a-z][\w-]*)["'/]/.exec(text)?.[1];
  return name && !isBuiltin(name) ? [name] : [];
}
