import { posix } from "node:path";
import { folderOf, foldersUpFrom } from "@/lib/decoding/skills/file-tree";
import { MAIN_FILE } from "@/lib/decoding/skills/skill-files";
import { at, quote, type Rule } from "../../rule";
import { linksIn, STAND_IN_PATH } from "./file-references";

/** The links of a template or an example are for the place that it will be copied to. */
const COPIED_OUT = /templat|example|sample|fixture|(?:^|\/)(?:assets|tests?|evals?)\/|README|CHANGELOG/i;

export const deadLink: Rule = {
  id: "dead-link",
  dimension: "executability",
  summary: "A bundled document links to a file that the skill does not hold.",
  fix: "Add the file to the skill's folder, or correct the link.",
  weight: 120,
  *check({ files, leftOut, passages }) {
    const paths = [...files.map(({ path }) => path), ...leftOut.map(({ file }) => file)];
    const held = new Set(paths.flatMap((path) => [...foldersUpFrom(path)]));
    const lowerCased = new Map([...held].map((path) => [path.toLowerCase(), path]));
    for (const passage of passages) {
      const { file, kind, text, cautionary } = passage;
      if (file === MAIN_FILE || kind !== "prose" || cautionary || !text.includes("](")) continue;
      if (!/\.mdx?$/i.test(file) || COPIED_OUT.test(file)) continue;
      for (const target of linksIn(text)) {
        const path = posix.join(folderOf(file), target).replace(/\/$/, "");
        // An agent also tries a path from the skill's own folder.
        if (path.startsWith("..") || held.has(path) || held.has(target) || !/\.\w{1,5}$/.test(path)) continue;
        if (STAND_IN_PATH.test(target) || /\.(?:png|jpe?g|gif|svg|webp|html?)$/i.test(path)) continue;
        const near = lowerCased.get(path.toLowerCase());
        const hit = at(passage, `${quote(target)} is not in the skill.`);
        yield near
          ? { ...hit, fix: `Write it as ${posix.relative(folderOf(file), near)}: case matters on Linux.` }
          : hit;
      }
    }
  },
};
