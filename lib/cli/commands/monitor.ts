import type { Command } from "commander";
import { callApi, findServer } from "@/lib/client/client";
import { formatNumber, formatPercent } from "@/lib/common/format";
import { plain, print, printJson, printTable } from "@/lib/common/terminal";
import { OUTCOMES } from "@/lib/core/gate/rank";
import { type BatteryReport, runBattery } from "@/lib/gate/battery/run-battery";
import { callOf, type GateOptions, openCatalog, readBatteryFile, withGateOptions } from "../gate-options";

const CLUSTERS_SHOWN = 15;

export function define(command: Command): void {
  withGateOptions(command.argument("<file>", "queries as plain lines, CSV or JSON; - for standard input")).action(
    async (file: string, options: GateOptions) => {
      const call = callOf(options);
      const queries = (await readBatteryFile(file)).map(({ query }) => query);
      const catalog = options.catalog && (await openCatalog(options.catalog, options));
      const report = catalog
        ? await runBattery(catalog.snapshot, catalog.gate, queries, true)
        : await callApi<BatteryReport>(await findServer(), "/monitor", { json: { queries, ...call } });
      if (options.json) printJson(report);
      else printReport(report);
    },
  );
}

function printReport({ events, flags, clusters = [], ...report }: BatteryReport): void {
  printTable(
    [`At min quality ${report.minQuality}`, ">Queries", ">Share"],
    OUTCOMES.map((outcome) => [outcome, formatNumber(report[outcome]), formatPercent(report[outcome] / events.length)]),
  );
  for (const { message, advice } of flags) print(plain(`\n! ${message}\n  ${advice}`));
  const write = clusters.flatMap((one) =>
    one.kind === "write" ? [[one.topic, String(one.count), one.queries[0]?.query.slice(0, 80) ?? ""]] : [],
  );
  const mend = clusters.flatMap((one) =>
    one.kind === "mend" ? [[one.skill, String(one.count), one.dimension ?? "", one.message]] : [],
  );
  printList(["Skills to write", ">Queries", "For example"], write);
  printList(["Skills to mend", ">Queries", "Mend", "Why"], mend);
}

function printList(headings: string[], rows: string[][]): void {
  if (rows.length === 0) return;
  print("");
  printTable(headings, rows.slice(0, CLUSTERS_SHOWN));
  if (rows.length > CLUSTERS_SHOWN) print(`…and ${rows.length - CLUSTERS_SHOWN} more in --json.`);
}
