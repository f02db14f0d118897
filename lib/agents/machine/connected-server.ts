import { findServer, type Server } from "@/lib/client/client";
import { adoptConnection, type Connection, readConnection } from "./connection";

export const isSamePlace = (a: Connection | undefined, b: Connection | undefined): boolean =>
  a?.url === b?.url && a?.dataDir === b?.dataDir;

/**
 * Reads the connection again, for a process that may outlive a move to another server. A new key for the same server is
 * not taken up, since only the key that opened a run can close it.
 */
export function connectedServer(file: string | undefined): Promise<Server> {
  const saved = file ? readConnection(file) : undefined;
  const adopted = { url: process.env.SKILLGAUGE_URL || undefined, dataDir: process.env.SKILLGAUGE_DATA_DIR ?? "" };
  if (saved && !isSamePlace(saved, adopted)) adoptConnection(file);
  return findServer("reporter");
}
