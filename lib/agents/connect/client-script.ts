import { readFile } from "node:fs/promises";
import path from "node:path";
import { clientFolder } from "@/lib/common/settings/paths";

/** The script that installs the small client, with this server's address in it. */
export async function clientScript(origin: string): Promise<string> {
  const installer = await readFile(
    path.join(/* turbopackIgnore: true */ clientFolder(), "..", "install-client.js"),
    "utf8",
  );
  return `globalThis.SKILLGAUGE_SERVER = ${JSON.stringify(origin)};\n${installer}`;
}
