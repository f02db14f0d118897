import { rmSync } from "node:fs";
import { openEmbedded } from "@/db/embedded";
import { migrate } from "@/db/migrate";
import { scratchFolder } from "./server";

/** Makes one embedded database for `startServer` to copy, which halves the time that a server takes to start. */
export default async function setup() {
  const folder = scratchFolder();
  const database = await openEmbedded(folder);
  await migrate(database.db);
  await database.close();
  process.env.TEST_EMPTY_DATA = folder;
  return () => rmSync(folder, { recursive: true });
}
