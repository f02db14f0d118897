import type { Command } from "commander";
import { AppError } from "@/lib/common/errors";
import { dataDir } from "@/lib/common/settings/paths";
import { print } from "@/lib/common/terminal";
import { startBackend } from "@/lib/server/backend";
import { stopOnSignal } from "../until-stopped";

export function define(command: Command): void {
  command.action(async () => {
    const url = process.env.DATABASE_URL;
    if (!url)
      throw new AppError(
        "invalid",
        "A worker needs DATABASE_URL. On the embedded database, `serve` runs the jobs itself.",
      );
    stopOnSignal((await startBackend({ url, dataDir: dataDir(), work: true })).stop);
    print("The Skillgauge worker is ready");
  });
}
