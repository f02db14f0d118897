import { isBuiltin } from "node:module";
import { declaredWords } from "../../declarations";
import { COMMON_COMMANDS, PACKAGE_OF_MODULE, PYTHON_LIBRARY } from "../../known-names";
import type { Passage } from "../../passage";
import { at, quote, type Rule } from "../../rule";
import { ADVICE } from "../../score";
import type { Subject } from "../../subject";
import { isTestData } from "../../test-data";

// A block often shows output too, and a script holds here-documents: a line must look like a call.
const CALL =
  /^(?:sudo )?([a-z][a-z\d-]{1,30}) (?:(?:[\w-]+ ){0,2}(?:--?\w|["$.]|[\w/-]+\.\w)|[a-z][\w-]*(?: [a-z][\w-]*)?$)/;
const CALL_WITH_FLAG = /^(?:sudo )?([a-z][a-z\d-]{1,30}) (?:[a-z-]+ )?--?[a-z]/;

export const undeclaredDependency: Rule = {
  id: "undeclared-dependency",
  dimension: "completeness",
  summary:
    "A program or package is used that no prose, install line or manifest mentions. An import in SKILL.md is only advice.",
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
    const topics = `${subject.name} ${subject.document.description}`.toLowerCase().match(/[a-z]{4,}/g) ?? [];
    for (const passage of subject.passages) {
      if (passage.illustrative || isTestData(passage.file)) continue;
      const inMain = passage.file === "SKILL.md";
      if (passage.cautionary || passage.kind === "comment" || (!inMain && /\.mdx?$/i.test(passage.file))) continue;
      for (const name of [...programs(passage, inMain), ...packages(passage, inMain)]) {
        const key = name.toLowerCase().replaceAll("-", "_");
        if (known.has(key) || known.has(PACKAGE_OF_MODULE.get(key) ?? key)) continue;
        known.add(key);
        // Sample code names its own imports, and a skill about LaTeX implies pdflatex.
        if (!inMain && isOptional(name, passage.file, subject)) continue;
        const implied =
          inMain && (passage.language === "python" || topics.some((topic) => key.includes(topic.slice(0, 5))));
        yield at(passage, `Needs ${quote(name)}, which the skill never says to install.`, implied ? ADVICE : undefined);
      }
    }
  },
};

/** An import that the script tries, and can do without. */
function isOptional(name: string, file: string, { texts }: Subject): boolean {
  const text = texts.find(({ path }) => path === file)?.text ?? "";
  return (
    new RegExp(`^[ \\t]+(?:import|from) ${name}\\b`, "m").test(text) &&
    /except \(?(?:ImportError|ModuleNotFound)/.test(text)
  );
}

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
