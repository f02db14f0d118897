import { posix, relative, sep } from "node:path";
import { formatNumber } from "@/lib/common/format";
import { plain, print, printTable, styled } from "@/lib/common/terminal";
import { plural } from "@/lib/common/text";
import { gateOf } from "@/lib/core/gate/gate";
import { DEFAULT_POLICY } from "@/lib/core/gate/policy";
import { DIMENSIONS } from "@/lib/core/quality/quality";
import type { Judged } from "@/lib/quality/change/judge-change";
import { compositeOf as composite, costOf } from "@/lib/quality/change/markdown";
import type { Finding } from "@/lib/quality/evaluator/score";
import { verdictOn } from "@/lib/quality/offline/verdict";

const COLOURS = { critical: "red", high: "red", medium: "yellow", low: "gray" } as const;
const BAR = 20;

const figure = (thousandths?: number): string => formatNumber(thousandths === undefined ? null : thousandths / 1000, 3);

/** A folder as findings name it: from the current folder, if it lies in there. */
export function shownPath(folder: string): string {
  const fromHere = relative(".", folder);
  return (fromHere.startsWith("..") ? folder : fromHere).replaceAll(sep, "/");
}

export function printFinding(finding: Finding, folder: string): void {
  const { rule, severity, file, line, message, fix } = finding;
  print(
    `  ${plain(posix.join(folder, file))}:${line}  ${styled(COLOURS[severity], severity)}  ${rule}  ${costOf(finding)}`,
  );
  print(`    ${plain(message)}\n    ${styled("gray", `Fix: ${plain(fix)}`)}\n`);
}

function printSkill(skill: Judged, root: string): void {
  const { id, ratings, tokens, verdict } = skill;
  print(
    `${styled("bold", plain(id))}  ${composite(skill)}  ${styled(verdict === "passes" ? "green" : "red", verdict)}\n`,
  );
  for (const dimension of ratings ? DIMENSIONS : []) {
    const filled = Math.round(((ratings?.[dimension] ?? 0) / 1000) * BAR);
    print(
      `  ${dimension.padEnd(16)} ${"█".repeat(filled)}${styled("gray", "░".repeat(BAR - filled))} ${figure(ratings?.[dimension])}`,
    );
  }
  if (tokens)
    print(
      `\n  Tokens: ${formatNumber(tokens.always)} always, ${formatNumber(tokens.onUse)} on use, ${formatNumber(tokens.onDemand)} on demand\n`,
    );
  for (const finding of skill.findings) printFinding(finding, posix.join(root, skill.path));
  const unsaid = skill.warnings.filter((warning) => !skill.findings.some(({ message }) => warning.endsWith(message)));
  for (const warning of unsaid) print(`  Warning: ${plain(warning)}`);
  for (const { file, reason } of skill.notInspected) print(`  Not inspected: ${plain(file)}. ${plain(reason)}`);
  if (skill.findings.length === 0 && tokens) print("  No findings.\n");
}

export function printRatings(
  skills: Judged[],
  { root, all, hasThreshold }: { root: string; all: boolean; hasThreshold: boolean },
): void {
  const failing = skills.filter(({ verdict }) => verdict !== "passes");
  const usual = gateOf(DEFAULT_POLICY);
  const unjudged = skills.filter(
    ({ verdict, ratings }) => !hasThreshold && verdict === "passes" && verdictOn(ratings, usual) !== "passes",
  );
  for (const skill of all || skills.length === 1 ? skills : failing) printSkill(skill, root);
  if (skills.length > 1) {
    printTable(
      ["skill", ">composite", ">safety", ">complete", ">executable", ">maintain", ">cost", ">findings", ""],
      skills.map((skill) => [
        skill.id,
        composite(skill),
        ...DIMENSIONS.map((name) => figure(skill.ratings?.[name])),
        String(skill.findings.length),
        skill.verdict === "passes" ? "" : skill.verdict,
      ]),
    );
    print(
      `\n${plural(skills.length, "skill")}, ${failing.length} failing.${all ? "" : " Add --all for every finding."}`,
    );
  }
  if (unjudged.length > 0) {
    const who = skills.length > 1 ? `${plural(unjudged.length, "passing skill")} would` : "It would";
    const { minQuality } = DEFAULT_POLICY;
    print(`${who} be held back at the default threshold. To fail for that, add --min-quality ${minQuality}.`);
  }
  print(styled("gray", "These ratings are heuristics, not a security scan."));
}
