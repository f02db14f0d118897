import { at, type Rule } from "../../rule";

/** Python writes these by itself whenever a bundled script is run. */
const CACHE = /(?:^|\/)__pycache__$/;

export const unreadFiles: Rule = {
  id: "unread-files",
  dimension: "safety",
  summary:
    "The folder holds something that was not read, such as `node_modules` or a link out of the source. An import leaves it out with a warning, so this applies only to a folder on disk.",
  fix: "Remove it from the skill's folder, or put what the skill needs there as ordinary files.",
  weight: 200,
  *check({ leftOut }) {
    for (const { file, reason } of leftOut)
      if (!CACHE.test(file) && !reason.includes("where they lie"))
        yield at({ file, line: 1 }, "This was not inspected, yet an agent that loads the folder can read or run it.");
  },
};
