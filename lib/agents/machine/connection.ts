import { z } from "zod";
import { AppError } from "@/lib/common/errors";
import { dataDir } from "@/lib/common/settings/paths";
import { parsed } from "@/lib/runs/transcripts/event";
import { readIfThere } from "./files";

const connectionSchema = z.object({ url: z.string().optional(), key: z.string().optional(), dataDir: z.string() });

/**
 * How the server is found now, for the hook and the MCP server to find it the same way later: agents start them without
 * the shell's variables. On the server's own machine it holds no key.
 */
export function currentConnection(): z.output<typeof connectionSchema> {
  return {
    url: process.env.SKILLGAUGE_URL?.trim() || undefined,
    key: process.env.SKILLGAUGE_KEY?.trim() || undefined,
    dataDir: dataDir(),
  };
}

/** The saved connection wins over the environment, so that a run is closed with the key that opened it. */
export async function adoptConnection(file: string | undefined): Promise<void> {
  if (!file) return;
  const { data } = connectionSchema.safeParse(parsed(await readIfThere(file)));
  if (!data) throw new AppError("invalid", `${file} is missing or damaged. Run \`skillgauge connect\` again.`);
  Object.assign(process.env, {
    SKILLGAUGE_URL: data.url ?? "",
    SKILLGAUGE_KEY: data.key ?? "",
    SKILLGAUGE_DATA_DIR: data.dataDir,
  });
}
