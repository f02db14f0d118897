import { findServer, type Server } from "@/lib/client/client";
import { adoptConnection, readConnection } from "./connection";

/** Reads the connection again, for a process that may outlive a move to another server. */
export function connectedServer(file: string | undefined): Promise<Server> {
  if (file && readConnection(file)) adoptConnection(file);
  return findServer("reporter");
}
