import type { Db } from "@/db/connection";
import type { Actor } from "./actor";

/** Who is looking at a page, and where. */
export interface Viewer {
  db: Db;
  actor: Actor;
  /** This instance's address, for commands to copy. */
  origin: string;
}
