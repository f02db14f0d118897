import type { Action } from "../step-schemas";

const TELLING_LINE = 30;
const LISTS = /^(?:\S*sh -l?c ["']?)?(?:ls|find|tree|stat|du|echo)\b/;

/** Whether a shell word with `*` or `?` in it could stand for `path`, or for the end of it. */
function globCovers(word: string, path: string[]): boolean {
  const parts = word.split("/").slice(-path.length);
  return (
    /[*?]/.test(word) &&
    parts.length === path.length &&
    parts.every((part, at) => {
      const pattern = part
        .replace(/[^\w*?]/g, "\\$&")
        .replace(/\?/g, ".")
        .replace(/\*+/g, ".*");
      return pattern.split(".*").length <= 4 && new RegExp(`^${pattern}$`, "s").test(path[at] ?? "");
    })
  );
}

/** The words of a shell line, without those of commands that only list files. */
function wordsRead(input: string): string[] {
  return input.split(/\s*(?:&&|[;|\n])\s*/).flatMap((command) => (LISTS.test(command) ? [] : command.split(/[\s"']+/)));
}

function skillNamedIn(input: string): string {
  const name = /"skill":\s*"([^"]+)"/.exec(input)?.[1] ?? input;
  return name.trim().replace(/^\//, "");
}

/** Which of many installed skills a tool call is about to load. The `Skill` tool may also name one of the client's own. */
export function skillsLoadedBy({ tool, input }: Pick<Action, "tool" | "input">, names: string[]): string[] {
  if (tool === "Skill") return [skillNamedIn(input)];
  if (!["bash", "read"].includes(tool.toLowerCase())) return [];
  const words = wordsRead(input);
  const folders = new Set(
    words.flatMap((word) => /skills\/+([^/]+)/.exec(word)?.[1] ?? /([^/]+)\/SKILL\.md$/.exec(word)?.[1] ?? []),
  );
  const globs = words.filter((word) => word.includes("skills") && /[*?]/.test(word));
  return names.filter(
    (name) => folders.has(name) || globs.some((glob) => globCovers(glob, ["skills", name, "SKILL.md"])),
  );
}

/** Whether an action loads the skill, runs one of its files, or prints its instructions by any means. */
export function usesSkill({ tool, input, output }: Action, skill: { name: string; text: string }): boolean {
  if (tool === "Skill") return input.includes(skill.name);
  if (input.includes(`skills/${skill.name}`)) return true;
  if (wordsRead(input).some((word) => word.includes("skills") && globCovers(word, ["skills", skill.name, "SKILL.md"])))
    return true;
  const lines = skill.text
    .replace(/^---[\s\S]*?\n---/, "")
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line.length >= TELLING_LINE);
  return lines.length > 0 && lines.filter((line) => output.includes(line)).length >= Math.min(3, lines.length);
}
