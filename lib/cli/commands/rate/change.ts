import { AppError } from "@/lib/common/errors";
import { answerNo, plain, print, printJson, printTable, styled } from "@/lib/common/terminal";
import type { Gate } from "@/lib/core/gate/gate";
import { toQuality } from "@/lib/core/quality/quality";
import { folderAt } from "@/lib/decoding/skills/open-path";
import { withRevisions } from "@/lib/decoding/skills/revision";
import type { Naming } from "@/lib/decoding/skills/skill-names";
import { type Change, type Judged, judgeChange } from "@/lib/quality/change/judge-change";
import { compositeOf, footnoteOf, headlineOf, toMarkdown } from "@/lib/quality/change/markdown";
import type { Baseline } from "@/lib/quality/offline/baseline";
import { toSarif } from "@/lib/quality/offline/sarif";
import { printFinding, shownPath } from "./report";

interface Asked {
  base: string;
  gate: Gate;
  naming: Naming;
  baseline?: Baseline;
  json?: boolean;
  sarif?: boolean;
  markdown?: boolean;
}

export async function rateChange(path: string, { base, gate, naming, baseline, ...format }: Asked): Promise<void> {
  const folder = await folderAt(path);
  if (!folder) throw new AppError("invalid", `--base needs a folder in a git checkout, and ${path} is a file.`);
  const change = await withRevisions(folder, base, (trees) => judgeChange(trees, gate, naming, baseline));
  const root = shownPath(folder);
  if (format.markdown) print(toMarkdown(change, gate, root));
  else if (format.sarif)
    printJson(
      toSarif(
        change.skills.map((skill) => ({ ...skill, findings: skill.newFindings })),
        root,
      ),
    );
  else if (format.json) printJson(toJson(change, gate));
  else printChange(change, gate, root);
  if (change.failures.length > 0) answerNo();
}

function toJson(change: Change, { policy }: Gate): object {
  const side = (skill: Judged | null): object | null =>
    skill && {
      path: skill.path,
      quality: skill.ratings && toQuality(skill.ratings),
      verdict: skill.verdict,
      tokens: skill.tokens,
      notInspected: skill.notInspected,
    };
  return {
    passed: change.failures.length === 0,
    minQuality: policy.minQuality,
    floors: policy.floors,
    ...change,
    skills: change.skills.map((skill) => ({ ...skill, before: side(skill.before), after: side(skill.after) })),
  };
}

function printChange(change: Change, gate: Gate, root: string): void {
  for (const { id, path, newFindings, mendedFindings } of change.skills) {
    if (newFindings.length + mendedFindings.length > 0) print(`${styled("bold", plain(id))}\n`);
    for (const finding of newFindings) printFinding(finding, `${root || "."}/${path}`);
    for (const { rule, message } of mendedFindings)
      print(`  ${styled("green", "mended")}  ${rule}  ${plain(message)}\n`);
  }
  if (change.skills.length > 0) {
    printTable(
      ["skill", "", ">before", ">after", ""],
      change.skills.map(({ id, status, before, after }) => [
        id,
        status,
        compositeOf(before),
        compositeOf(after),
        after?.verdict ?? "",
      ]),
    );
    print("");
  }
  for (const { skill, message } of change.failures)
    print(`${styled("red", "Failed")}  ${plain(`${skill}: ${message}`)}`);
  print(`${headlineOf(change)}. ${footnoteOf(change, gate)}`);
}
