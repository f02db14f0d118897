import type { Command } from "commander";
import { callApi, findServer } from "@/lib/client/client";
import { formatNumber } from "@/lib/common/format";
import { answerNo, plain, print, printJson, printTable } from "@/lib/common/terminal";
import { plural } from "@/lib/common/text";
import { OUTCOMES } from "@/lib/core/gate/rank";
import { batteryFromSkills, type Sweep, sweep } from "@/lib/gate/battery/sweep";
import { callOf, type GateOptions, openCatalog, readBatteryFile, withGateOptions } from "../gate-options";

export function define(command: Command): void {
  const battery = "queries as plain lines, CSV or JSON (default: the catalog's synthetic queries and descriptions)";
  withGateOptions(command.argument("[file]", battery)).action(
    async (file: string | undefined, options: GateOptions) => {
      const call = callOf(options);
      const queries = file ? await readBatteryFile(file) : undefined;
      const catalog = options.catalog && (await openCatalog(options.catalog, options));
      const result = catalog
        ? await sweep(
            catalog.snapshot,
            catalog.gate.policy,
            queries ?? batteryFromSkills(catalog.snapshot, catalog.skills),
          )
        : await callApi<Sweep>(await findServer(), "/benchmark", { json: { queries, ...call } });
      if (options.json) printJson(result);
      else printSweep(result, !file);
      if (!result.passed) answerNo();
    },
  );
}

function printSweep({ queries, labelled, topK, thresholds, violations }: Sweep, isOwnBattery: boolean): void {
  printTable(
    [">Min quality", ">Admitted", ...OUTCOMES.map((outcome) => `>${outcome}`), `>hit@${topK}`],
    thresholds.map((row) => [
      formatNumber(row.minQuality, 3),
      formatNumber(row.admitted),
      ...OUTCOMES.map((outcome) => formatNumber(row[outcome])),
      formatNumber(row.hitRate, 3),
    ]),
  );
  print(`\n${plural(queries, "query", "queries")}, ${formatNumber(labelled)} with a known answer.`);
  if (isOwnBattery) print("They are the catalog's own words, so the hit rate is higher than real queries will get.");
  for (const violation of violations) print(`Failed: ${plain(violation)}`);
  if (violations.length === 0) print("Passed: no hard-blocked skill appeared, and the admitted set never grew.");
}
