import { readFileSync } from "node:fs";
import path from "node:path";
import { AppError } from "@/lib/common/errors";
import { dataDir } from "@/lib/common/settings/paths";
import type { WayOfAsking } from "@/lib/runs/record";
import { fields, parsed, text } from "@/lib/runs/transcripts/event";

/**
 * How `connect` found the server, for the hook and the MCP server to find it the same way: agents start them without
 * the shell's variables. On the server's own machine it holds no key.
 */
export interface Connection {
  url?: string;
  key?: string;
  dataDir: string;
  /** Absent where the first release wrote it. */
  machine?: string;
  ask?: WayOfAsking;
  deployment?: string;
  /** The person has agreed to prompts being sent for suggestions. */
  suggest?: boolean;
  /** A hook that an administrator handed out made it, and the server and key come from the environment. */
  managed?: boolean;
}

/** Undefined where the file is missing or damaged. */
export function readConnection(file: string): Connection | undefined {
  try {
    const saved = fields(parsed(readFileSync(file, "utf8")));
    const folder = text(saved.dataDir);
    return folder
      ? {
          url: text(saved.url),
          key: text(saved.key),
          dataDir: folder,
          machine: text(saved.machine),
          ask: text(saved.ask) as Connection["ask"],
          deployment: text(saved.deployment),
          suggest: saved.suggest === true || undefined,
          managed: saved.managed === true || undefined,
        }
      : undefined;
  } catch {
    return undefined;
  }
}

/** The saved connection wins over the environment, so that a run is closed with the key that opened it. */
export function adoptConnection(file: string | undefined): Connection | undefined {
  if (!file) return undefined;
  const saved = readConnection(file);
  if (!saved) throw new AppError("invalid", `${file} is missing or damaged. Run \`skillgauge connect\` again.`);
  if (saved.machine) process.env.SKILLGAUGE_MACHINE = saved.machine;
  if (saved.managed) return saved;
  Object.assign(process.env, {
    SKILLGAUGE_URL: saved.url ?? "",
    SKILLGAUGE_KEY: saved.key ?? "",
    SKILLGAUGE_DATA_DIR: saved.dataDir,
  });
  return saved;
}

/** Where one agent's queue and notes are kept. Settings that a company hands out name no connection. */
export function stateFolder(connection: string | undefined): string {
  return connection ? path.dirname(connection) : path.join(dataDir(), "hook");
}
