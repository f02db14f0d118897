import { type Command, Option } from "commander";
import { callApi, findServer } from "@/lib/client/client";
import { formatCompact, formatNumber, formatPercent, formatSigned, MISSING } from "@/lib/common/format";
import { note, print, printJson, printTable } from "@/lib/common/terminal";
import type { Leaderboard } from "@/lib/leaderboard/schemas";
import { SORTS } from "@/lib/leaderboard/sorts";

const hasScores = (skills: Leaderboard["skills"]): boolean => skills.some((skill) => skill.executionScore !== null);

function show({ asOf, globalP90, total, skills }: Leaderboard, offset: number): void {
  print(
    `As of ${asOf}; global P90 ${formatNumber(globalP90)} tokens; ${skills.length} of ${formatNumber(total)} skills\n`,
  );
  printTable(
    [
      ">#",
      "Skill",
      ">Score",
      ">Runs",
      ">Success",
      ">Rating",
      ">Ratings",
      ">Tokens",
      ">Quality",
      ">Delta",
      ">Uses",
      ">Machines",
      "Last use",
      "",
    ],
    skills.map((skill, index) => [
      String(offset + index + 1),
      skill.id,
      formatNumber(skill.executionScore),
      formatNumber(skill.executionSampleSize),
      formatPercent(skill.successRate),
      formatNumber(skill.avgRating, 1),
      formatNumber(skill.ratingCount),
      formatCompact(skill.avgTokens),
      formatNumber(skill.quality?.composite, 3),
      formatSigned(skill.delta),
      formatNumber(skill.uses),
      formatNumber(skill.machines),
      skill.lastUsedAt?.slice(0, 10) ?? MISSING,
      skill.blocked ? "blocked" : skill.provisional && skill.executionScore !== null ? "provisional" : "",
    ]),
  );
  if (hasScores(skills)) return;
  note(
    skills.some((skill) => skill.uses > 0)
      ? "\nThese uses have no outcomes, so there are no scores. After `skillgauge connect`, an agent reports how each went."
      : "\nNone of these has a run in the 90 days to that day. Try --as-of, or send runs with `skillgauge ingest`.",
  );
}

export function define(command: Command): void {
  command
    .argument("[search]", "words to search for")
    .option("--as-of <day>", "the last day of the 90, as YYYY-MM-DD (today)")
    .addOption(new Option("--sort <order>").choices(SORTS).default("results"))
    .option("--model <name>", "only this model's runs")
    .option("--source <name>", "only runs from mcp, cli, sandbox or agent")
    .option("--min-runs <count>", "only skills with this many runs")
    .option("--blocked", "add hard-blocked skills")
    .option("--limit <count>", "how many to show, up to 1000 (50)")
    .option("--offset <count>", "how many to skip")
    .option("--json", "print the route's reply")
    .action(async (q: string | undefined, { json, ...query }: Record<string, string | undefined>) => {
      const server = await findServer();
      const list = (change = {}): Promise<Leaderboard> =>
        callApi(server, "/skills", { query: { ...query, q, ...change } });
      const board = await list();
      if (json) return printJson(board);
      // With no score anywhere, the order by results would be the alphabet.
      const byUse =
        command.getOptionValueSource("sort") === "default" &&
        !hasScores((query.offset ? await list({ offset: "0", limit: "1" }) : board).skills);
      show(byUse ? await list({ sort: "usage" }) : board, Number(query.offset ?? 0));
    });
}
