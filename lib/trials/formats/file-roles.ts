/** Names that promise a format: such a file is read wherever it lies, and refused aloud if it cannot be. */
export const WELL_KNOWN = /(^|\/)((benchmark|evals|aggregate-result|criteria)\.json|trials\.(jsonl|csv))$/;

const DATA_FILE = /\.(json|jsonl|ndjson|csv|tsv)(\.gz)?$/i;
const COMPANION = /(^|\/)(task\.md|scenario\.json|setup\.sh|ctrf\.json)$/;
const TASK_INPUT = /(^|\/)(inputs|resources|evals\/files)\//;
const SOLVER_OUTPUT = /\/(agent|outputs|trajectory|artifacts|node_modules|\.git)\//;

export type FileRole = "named" | "found" | "companion";

/** What to make of a file in a folder, by its path from that folder's name on; null if no format needs it. */
export function roleInFolder(path: string): FileRole | null {
  if (WELL_KNOWN.test(path)) return "found";
  if (COMPANION.test(path)) return "companion";
  if (SOLVER_OUTPUT.test(path)) return null;
  if (TASK_INPUT.test(path.slice(path.indexOf("/")))) return "companion";
  return DATA_FILE.test(path) ? "found" : null;
}

export function roleWhenNamed(path: string): FileRole {
  return COMPANION.test(path) ? "companion" : "named";
}
