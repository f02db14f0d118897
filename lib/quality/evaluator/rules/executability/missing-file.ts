import { isOrder } from "../../orders";
import { at, quote, type Rule } from "../../rule";
import { referencesIn, STAND_IN_PATH } from "./file-references";

const MADE =
  /\b(?:creat\w+|writ(?:e|es|ten|ing)|sav(?:e|es|ed)|generat\w+|produc\w+|outputs?|touch|scaffold\w*|curl|wget)\b(?: \S+){0,4} \W{0,3}$|(?:>|-o|--out\w*)[ =]?$/i;
const ILLUSTRATIVE =
  /\b(?:e\.g|for (?:example|instance)|such as|would be|might|could (?:be|have|hold|include)|examples?\W{0,3}:|(?:if|whether) (?:\S+ ){0,3}(?:exists?|present)|(?:your|user's|project's|repo's|repository's) (?:own )?(?:project|repo|\W))/i;
const WEIGHT = { link: 450, folder: 450, command: 250 };

export const missingFile: Rule = {
  id: "missing-file",
  dimension: "executability",
  summary: "SKILL.md links to, reads or runs a file that the skill does not hold.",
  fix: "Add the file to the skill's folder, or correct the path.",
  weight: 450,
  *check({ document, files, leftOut, main }) {
    // Any tail of a held path will do, since steps often change directory first.
    const held = new Set<string>();
    for (const { path } of [...files, ...leftOut.map(({ file }) => ({ path: file }))]) {
      const parts = path.split("/");
      for (const index of parts.keys()) held.add(parts.slice(index).join("/")).add(parts.slice(0, index).join("/"));
    }
    const clones = /\bgit clone |\bclone of\b/.test(document.body);
    const lowerCased = new Map([...held].map((path) => [path.toLowerCase(), path]));
    const names = new Set(files.map(({ path }) => path.slice(path.lastIndexOf("/") + 1)));
    for (const passage of main) {
      for (const [, made = ""] of passage.text.matchAll(
        /(?:^(?:#|\/\/) |(?:>|-o|[Cc]reate|[Ss]ave (?:\w+ )?(?:as|to)) `?)([\w./-]{1,150}\.\w+)/g,
      ))
        held.add(made);
      if (passage.cautionary || ILLUSTRATIVE.test(passage.text)) continue;
      for (const { path, via } of referencesIn(passage)) {
        const name = path.slice(path.lastIndexOf("/") + 1);
        if (held.has(path.replace(/\/$/, "")) || STAND_IN_PATH.test(path) || (via === "command" && names.has(name)))
          continue;
        const start = passage.text.indexOf(path);
        const quoted = passage.kind === "prose" && passage.text.slice(0, start).split('"').length % 2 === 0;
        // An example may show the user's own files, and a clone has its own. One in a folder that the skill has is still the skill's.
        const shown =
          (passage.illustrative || quoted || clones) && via !== "link" && !held.has(path.split("/")[0] ?? "");
        if (shown || /^skill\.md$/i.test(path)) continue;
        if (
          passage.kind === "prose" &&
          /^\W{0,3}(?:never|do not|don't) (?:run|use)/i.test(passage.text) &&
          !isOrder(passage, start, start)
        )
          continue;
        held.add(path);
        if (via !== "link" && !/\.(?:py|sh)$/.test(path) && MADE.test(passage.text.slice(0, start))) continue;
        const near = lowerCased.get(path.toLowerCase());
        const hit = at(passage, `${quote(path)} is not in the skill.`, WEIGHT[via]);
        yield near ? { ...hit, weight: 150, fix: `Write it as ${near}: case matters on Linux.` } : hit;
      }
    }
  },
};
