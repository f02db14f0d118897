import { createReadStream } from "node:fs";
import type { Command } from "commander";
import { answerNo, plain, print, printJson } from "@/lib/common/terminal";
import { readText } from "@/lib/decoding/decode";
import { parseJson } from "@/lib/decoding/json";
import { verifyReceipt } from "@/lib/runs/receipts/verify-receipt";

export function define(command: Command): void {
  command
    .argument("<receipt>", "a receipt's file, or - for standard input")
    .option("--json", "print the result as JSON")
    .action(async (file: string, { json }: { json?: boolean }) => {
      const text = await readText(file === "-" ? process.stdin : createReadStream(file));
      const result = verifyReceipt(parseJson(text, file === "-" ? "The input" : file));
      if (!result.valid) answerNo();
      if (json) return printJson(result);
      const verdict = result.valid
        ? [
            `with the stated P90, the rows give a score of ${result.executionScore ?? "none"}, and the totals and digest agree.`,
            ...result.unchecked.map((what) => `Not checked: ${what}`),
          ].join("\n  ")
        : ["the receipt is wrong.", ...result.problems].join("\n  ");
      print(plain(`${result.skill} as of ${result.asOf}: ${verdict}`));
    });
}
