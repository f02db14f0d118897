import { printMoves } from "@/lib/cli/uploading";
import { callApi, findServer } from "@/lib/client/client";
import { formatNumber } from "@/lib/common/format";
import { print, printJson } from "@/lib/common/terminal";
import { plural } from "@/lib/common/text";
import type { Withdrawal } from "@/lib/uploads/schemas";

export async function undo(upload: number, { dryRun, json }: { dryRun?: boolean; json?: boolean }): Promise<void> {
  const reply = await callApi<Withdrawal>(await findServer(), `/uploads/${upload}`, {
    method: "DELETE",
    query: { look: dryRun },
  });
  if (json) return printJson(reply);
  const kept =
    reply.kept > 0 ? `, and keeps ${formatNumber(reply.kept)} that another upload or a live report brought too` : "";
  print(
    `${dryRun ? "Withdrawing" : "Withdrew"} upload ${upload}${dryRun ? "" : ". That"} removes ${plural(reply.removed, "row")}${kept}.`,
  );
  printMoves(reply.moves);
  if (dryRun) print("Nothing was changed.");
}
