import type { Command } from "commander";
import { callApi, findServer } from "@/lib/client/client";
import { note, plain, print, printJson } from "@/lib/common/terminal";

export function define(command: Command): void {
  command
    .argument("<email>", "whose password; needs the admin key, which the server's own machine has")
    .option("--json", "print the route's reply")
    .action(async (email: string, { json }: { json?: boolean }) => {
      const link = await callApi<{ url: string }>(await findServer(), "/password-resets", { json: { email } });
      if (json) return printJson(link);
      note("This link works once, for 24 hours:");
      print(plain(link.url));
    });
}
