import { writeFile } from "node:fs/promises";
import type { Command } from "commander";
import { inspect } from "@/lib/agents/inspect/inspect";
import { AppError, messageOf } from "@/lib/common/errors";
import { formatNumber } from "@/lib/common/format";
import { note, print, printJson, printTable, styled } from "@/lib/common/terminal";
import { pageOf } from "./page";
import { progressBar } from "./progress-bar";
import { type Report, reportOf } from "./report";

const DEFAULT_PAGE = "skillgauge-inspect.html";

function show({ lead, figures, sections }: Report): void {
  for (const { title, note: explanation, headings, rows } of sections) {
    print(`${styled(["bold", "underline"], title)}${explanation && `\n${explanation}`}`);
    printTable(headings, rows);
    print("");
  }
  // Last, where a long report leaves it on the screen.
  print(lead);
  print(styled("bold", figures.map(({ label, count }) => `${label}: ${formatNumber(count)}`).join("   ")));
}

export function define(command: Command): void {
  command
    .option("--html [file]", `also write the report as one page (${DEFAULT_PAGE})`)
    .option("--json", "print every skill, with its findings, and the overlaps")
    .action(async ({ html, json }: { html?: string | true; json?: boolean }) => {
      const inspection = await inspect(process.cwd(), progressBar());
      const report = reportOf(inspection);
      if (json) printJson(inspection);
      else show(report);
      if (html === undefined) return;
      const file = html === true ? DEFAULT_PAGE : html;
      await writeFile(file, pageOf(report)).catch((error) => {
        throw new AppError("invalid", `--html: ${file} could not be written (${messageOf(error)}).`);
      });
      note(`Wrote ${file}.`);
    });
}
