import { type Command, Option } from "commander";
import { callApi, findServer } from "@/lib/client/client";
import { formatInterval, formatNumber, formatSigned, MISSING } from "@/lib/common/format";
import { print, printJson, printTable } from "@/lib/common/terminal";
import { GROUPINGS } from "@/lib/core/delta/groups";
import { leftOutSentence, solverName, VERDICT_WORDS } from "@/lib/core/delta/words";
import type { Deltas } from "@/lib/trials/figures/list-deltas";

export function printDeltas({ groups, leftOut }: Deltas): void {
  const label = groups.some((group) => group.skill)
    ? ["Skill"]
    : groups.some((group) => "domain" in group)
      ? ["Domain"]
      : [];
  const rows = groups.map((group) => [
    ...label.map(() => group.skill ?? group.domain ?? MISSING),
    solverName(group) + (group.judge ? `, judged by ${group.judge}` : ""),
    formatNumber(group.tasks),
    formatNumber(group.withSkill, 2),
    formatNumber(group.withoutSkill, 2),
    formatSigned(group.delta, 2),
    formatInterval(group.interval, { signed: true }),
    VERDICT_WORDS[group.verdict] + (group.saturated ? " (saturated)" : ""),
  ]);
  if (rows.length === 0) print("No task has trials both with and without the skill.");
  else printTable([...label, "Model", ">Tasks", ">With", ">Without", ">Delta", ">95% interval", "Verdict"], rows);
  const sentence = leftOutSentence(leftOut);
  if (sentence) print(sentence);
}

export function defineDeltas(command: Command): void {
  command
    .description("Show Skill Delta for each agent, model and judge")
    .option("--skill <id>", "only this skill's trials")
    .option("--model <name>", "only this model's trials")
    .addOption(new Option("--group-by <what>", "split the figures further").choices(GROUPINGS))
    .option("--json", "print the reply as JSON")
    .action(async ({ json, ...query }: Record<string, string>) => {
      const deltas = await callApi<Deltas>(await findServer(), "/deltas", { query });
      if (json) printJson(deltas);
      else printDeltas(deltas);
    });
}
