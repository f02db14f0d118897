import { posix } from "node:path";
import { formatNumber } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { Gate } from "@/lib/core/gate/gate";
import { displayComposite, weightedSum } from "@/lib/core/quality/quality";
import type { Finding } from "../evaluator/score";
import type { Change, Judged } from "./judge-change";

/** By this first line, the action finds its earlier comment. */
const MARKER = "<!-- skillgauge -->";
/** GitHub refuses a comment of over 65,536 characters. */
const MOST_CHARS = 60_000;

/** In a code span, a skill's text can make no link, mention, image or table cell. */
const code = (text: string): string => `\`${text.replace(/[`\p{C}]/gu, " ").replaceAll("|", "¦")}\``;

export function compositeOf(skill: Judged | null): string {
  return formatNumber(skill?.ratings ? displayComposite(weightedSum(skill.ratings)) : null, 3);
}

export function costOf({ points, weight, dimension, waived }: Finding): string {
  if (waived) return "accepted";
  return weight === 0 ? "advice" : `−${formatNumber(points / 1000, 3)} ${dimension}`;
}

export function headlineOf({ skills, failures }: Change): string {
  if (skills.length === 0) return "No skill changed";
  return `${plural(skills.length, "skill")} changed, with ${failures.length ? plural(failures.length, "problem") : "no problem"}`;
}

export function footnoteOf({ base, alwaysLoadedTokens: tokens }: Change, { threshold, floors }: Gate): string {
  const bars = [`threshold ${threshold / 1000}`, ...floors.map(([name, floor]) => `${name} floor ${floor / 1000}`)];
  const loaded = tokens === 0 ? "no change" : `${tokens > 0 ? "+" : "−"}${formatNumber(Math.abs(tokens))}`;
  return `Always-loaded tokens: ${loaded}. Compared with ${base.slice(0, 7)}, at ${bars.join(", ")}.`;
}

/** A pull request's comment. `root` is the rated folder as seen from the current one. */
export function toMarkdown(change: Change, gate: Gate, root: string): string {
  const { skills, failures } = change;
  const lines = [MARKER, `### ${failures.length ? "❌" : "✅"} Skillgauge: ${headlineOf(change)}`, ""];
  for (const { skill, message } of failures) lines.push(`- ${code(skill)}: ${code(message)}`);
  if (skills.length > 0) lines.push("", "| skill | | before | after | verdict |", "| --- | --- | ---: | ---: | --- |");
  for (const { id, status, before, after } of skills)
    lines.push(
      `| ${code(id)} | ${status} | ${compositeOf(before)} | ${compositeOf(after)} | ${after?.verdict ?? ""} |`,
    );
  for (const { id, path, newFindings, mendedFindings } of skills) {
    if (newFindings.length + mendedFindings.length > 0) lines.push("", `#### ${code(id)}`, "");
    for (const finding of newFindings) {
      const { rule, severity, file, line, message, fix } = finding;
      const place = code(`${posix.join(root, path, file)}:${line}`);
      lines.push(
        `- **New**, ${severity}, ${costOf(finding)}: ${code(rule)} at ${place}\n  - ${code(message)}\n  - Fix: ${code(fix)}`,
      );
    }
    for (const { rule, message } of mendedFindings) lines.push(`- Mended: ${code(rule)} ${code(message)}`);
  }
  let room = MOST_CHARS;
  const shown = lines.filter((line) => {
    room -= line.length + 1;
    return room > 0;
  });
  if (room <= 0) shown.push("", "The rest does not fit in a comment. Run `skillgauge rate --base` to see it.");
  return [...shown, "", `${footnoteOf(change, gate)} These ratings are heuristics, not a security scan.`].join("\n");
}
