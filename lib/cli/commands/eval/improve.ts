import { existsSync } from "node:fs";
import path from "node:path";
import { type Command, Option } from "commander";
import { callApi, findServer } from "@/lib/client/client";
import { AppError } from "@/lib/common/errors";
import { shellWord } from "@/lib/common/shell-word";
import { note, plain, print, printJson } from "@/lib/common/terminal";
import { MAIN_FILE } from "@/lib/decoding/skills/skill-files";
import { editableText } from "@/lib/evaluations/improve/edit";
import { estimateDescription, estimateInstructions } from "@/lib/evaluations/improve/estimate";
import {
  outlineOfPrompts,
  outlineOfTasks,
  PROMPTS_TO_IMPROVE,
  TASKS_TO_IMPROVE,
  withTaskCount,
} from "@/lib/evaluations/improve/plan";
import type { ImprovementReport } from "@/lib/evaluations/improve/report";
import { TARGETS, type Target } from "@/lib/evaluations/improve/schemas";
import { proposalWords } from "@/lib/evaluations/improve/words";
import { applyPatchTo, checkNoStalePatch, mainFileOf, patchFile } from "@/lib/evaluations/local/patch-file";
import { cautionsOf, resolveSettings } from "@/lib/evaluations/resolve-settings";
import { DEFAULT_OUT } from "@/lib/evaluations/subject";
import { checkChoosers } from "@/lib/evaluations/triggers/choosers";
import { addCostFlags, addModelFlags, addSolveFlags, type Flags, number, settingsFrom } from "./flags";
import { beginHere, isLocal, subjectsAt, triggerPlanOf } from "./here";
import { concludeImprovement } from "./improvement-report";
import { evaluateOnServer, printEstimate, routeOf } from "./server";
import { addPromptFlags, promptChoice } from "./triggers";

type ImproveFlags = Flags & { target?: Target; apply?: boolean };

const OWN_FLAGS: Record<Target, (keyof Flags)[]> = {
  instructions: ["suite", "tasks", "generate", "intent", "judge", "command"],
  description: ["prompts", "count", "library", "queries"],
};

/** A flag about prompts means the description. */
function targetOf(flags: ImproveFlags): Target {
  const given = (target: Target): string | undefined => OWN_FLAGS[target].find((flag) => flags[flag] !== undefined);
  const target = flags.target ?? (given("description") ? "description" : "instructions");
  const other = target === "description" ? "instructions" : "description";
  if (given(other))
    throw new AppError(
      "invalid",
      `--${given(other)} is for improving the ${other}, and this would improve the ${target}. Do one at a time.`,
    );
  return target;
}

async function improvePath(place: string, target: Target, flags: ImproveFlags): Promise<void> {
  if (flags.queries) throw new AppError("invalid", "--queries needs a skill on a server, not a path.");
  const { price: prices = [], count = PROMPTS_TO_IMPROVE } = flags;
  const requested = await settingsFrom(flags);
  const [subject, ...others] = await subjectsAt(place, flags.out ?? DEFAULT_OUT, flags);
  if (!subject || others.length > 0)
    throw new AppError("invalid", `${place} holds ${others.length + 1} skills. Give the folder of one.`);
  // A folder has one patch and one budget, so skills do not share one.
  const out = flags.out ?? path.join(DEFAULT_OUT, target, subject.name);
  editableText(subject, target);
  if (flags.apply) {
    await mainFileOf(subject);
    await checkNoStalePatch(out, subject);
  }
  const triggers = target === "description" ? await triggerPlanOf([subject], out, flags, count) : undefined;
  const resolved = resolveSettings(requested, process.env, prices);
  const settings = triggers ? resolved : withTaskCount(resolved, subject);
  if (triggers) checkChoosers(settings, prices);
  const [outline, estimate] = triggers
    ? [
        outlineOfPrompts(triggers, subject.name, settings),
        estimateDescription(triggers, subject.name, settings, prices),
      ]
    : [outlineOfTasks(subject, settings), estimateInstructions(subject, settings, prices)];
  if (flags.estimate) return printEstimate(estimate, flags);
  const run = beginHere(place, estimate, cautionsOf(settings, { judged: !triggers }));
  const { improveLocally } = await import("@/lib/evaluations/local/improve-locally");
  let written = "";
  const onCases = (file: string): void => {
    written = file;
  };
  const report = await improveLocally(
    { subject, outline, estimate, triggers, reasons: [] },
    { ...run, settings, prices, out, onCases },
  );
  concludeImprovement(report, flags);
  if (written) note(`Wrote ${written}, for you to read, or to give as ${triggers ? "--prompts" : "--suite"}.`);
  if (!report.patch) return note(`The skill is unchanged. What was done is kept in ${out}, and is not paid for again.`);
  note(`Wrote ${patchFile(out)}.`);
  if (flags.apply) return note(`Changed ${await applyPatchTo(subject, report.patch)}.`);
  const cost = report.brokenSteps > 0 ? "first tries the broken steps again" : "calls no model again";
  note(`The skill is unchanged. To change it, run this again with --apply, which ${cost}.`);
  if (existsSync(path.join(subject.root, MAIN_FILE)))
    note(`Or: git -C ${shellWord(subject.root)} apply ${shellWord(path.resolve(patchFile(out)))}`);
}

function defineDecision(command: Command, decision: "accepted" | "rejected"): void {
  command
    .argument("<number>", "the improvement")
    .option("--reason <text>", "why, for the audit trail")
    .option("--json", "print the report as JSON")
    .action(async (id: string, { reason, json }: { reason?: string; json?: boolean }) => {
      const report = await callApi<ImprovementReport>(await findServer(), `${routeOf(id)}/decision`, {
        json: { decision, reason },
      });
      if (json) printJson(report);
      else if (report.proposal) print(plain(proposalWords(report.proposal)));
    });
}

export function define(command: Command): void {
  command.enablePositionalOptions();
  defineDecision(
    command.command("accept").description("Make a proposal on the server a version, for a curator to approve"),
    "accepted",
  );
  defineDecision(command.command("reject").description("Turn a proposal on the server down"), "rejected");
  command
    .argument("<path-or-id>", "a skill's folder, or a skill on the server")
    .addOption(
      new Option(
        "--target <part>",
        "what to edit (default: instructions; with a flag about prompts, description)",
      ).choices(TARGETS),
    )
    .addOption(new Option("--apply", "for a path: change SKILL.md if an edit is proven").conflicts("estimate"))
    .option("--repeats <count>", "runs of each task or prompt with each version (default: 1)", number)
    .option(
      "--deployment <name>",
      "on a server: its queries guide new tasks; its skills are installed beside a description",
    );
  addModelFlags(command, "writes and checks tasks or prompts")
    .option("--proposer <name>", "the model or preset that proposes edits (default: the generator)")
    .option("--command <shell>", "solve with a command, which gets the task on stdin")
    .option("--judge <name>", "the model or preset that judges")
    .optionsGroup("Tasks:")
    .option("--tasks <count>", `how many; half are held out (default: ${TASKS_TO_IMPROVE}, or a whole suite)`, number)
    .option("--suite <path>", "use these tasks; for an id, keep them as its suite")
    .addOption(new Option("--generate", "write new tasks even if the server has some").conflicts("suite"))
    .addOption(new Option("--intent <file>", "tickets, issues or text on how the skill is used").conflicts("suite"));
  addPromptFlags(command, PROMPTS_TO_IMPROVE).addOption(
    new Option("--queries", "on a server: use the deployment's real queries").conflicts(["prompts", "count"]),
  );
  addCostFlags(addSolveFlags(command))
    .optionsGroup("Results:")
    .option("--out <folder>", `gets the patch (default for a path: ${DEFAULT_OUT}/TARGET/SKILL)`)
    .option("--json", "print the report as JSON")
    .action(async (place: string, flags: ImproveFlags) => {
      const target = targetOf(flags);
      if (isLocal(place)) return improvePath(place, target, flags);
      if (flags.apply)
        throw new AppError(
          "invalid",
          "--apply needs a path. On a server, read the proposal, then: skillgauge improve accept NUMBER",
        );
      return evaluateOnServer(place, flags, { kind: "improvement", target, ...(await promptChoice(flags)) });
    });
}
