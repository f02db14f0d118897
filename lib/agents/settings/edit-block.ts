import { parse } from "smol-toml";
import { AppError, messageOf } from "@/lib/common/errors";

const BEGIN = "<!-- skillgauge: begin -->";
const END = "<!-- skillgauge: end -->";
const OWN_TABLE = /^\s*\[\s*mcp_servers\s*\.\s*"?skillgauge"?\s*[.\]]/;

function withEnding(kept: string, added: string | undefined): string | undefined {
  const parts = [kept.trimEnd(), added?.trimEnd()].filter(Boolean);
  return parts.length > 0 ? `${parts.join("\n\n")}\n` : undefined;
}

/** Adds, replaces or removes Skillgauge's marked passage of a Markdown file. */
export function editMarkdown(before: string | undefined, passage: string | undefined): string | undefined {
  const kept = (before ?? "").replace(new RegExp(`${BEGIN}[\\s\\S]*?${END}\\s*`), "");
  if (!passage && kept === (before ?? "")) return before;
  return withEnding(kept, passage && `${BEGIN}\n${passage}\n${END}`);
}

export function checkToml(toml: string | undefined, problem: string): void {
  try {
    parse(toml?.replace(/^\uFEFF/, "") ?? "");
  } catch (error) {
    throw new AppError(
      "malformed",
      `${problem} (line ${(error as { line?: number }).line}: ${messageOf(error).split("\n")[0]})`,
    );
  }
}

/**
 * The same for the `mcp_servers.skillgauge` table. It goes by lines, since a TOML writer would drop comments, and by the
 * table's header, since Codex adds tables of its own to the file and could put one between two marks.
 */
export function editToml(before: string | undefined, table: string | undefined): string | undefined {
  checkToml(before, "it is not valid TOML");
  if (table && before?.includes(table)) return before;
  let isOwn = false;
  const kept = (before ?? "")
    .split(/(?<=\n)/)
    .filter((line) => {
      if (/^\s*\[\[?[\w"' .-]/.test(line) && /\]\s*(#.*)?\s*$/.test(line)) isOwn = OWN_TABLE.test(line);
      return !isOwn || line.trimStart().startsWith("#");
    })
    .join("");
  if (!table && kept === (before ?? "")) return before;
  const after = withEnding(kept, table);
  checkToml(after, "its mcp_servers are written in a form that cannot be added to");
  return after;
}
