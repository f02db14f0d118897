import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { PGlite } from "@electric-sql/pglite";
import { setCurrentDatabase } from "@/db/connection";
import { wrapPglite } from "@/db/embedded";
import { migrate } from "@/db/migrate";
import { packageRoot, packageVersion } from "@/lib/common/settings/paths";
import { readBytes } from "@/lib/decoding/decode";
import { dump } from "@/lib/maintenance/backup/dump";
import { writtenByConnect } from "./agent-settings";
import { backedUpRows } from "./backed-up-rows";
import { writtenBaseline } from "./baseline";
import { currentInterface } from "./interface";
import { managedHooks, queuedOffline, writtenBySync } from "./machine-state";
import { migrationDigests } from "./migration-digests";
import { keptFile } from "./releases";
import { sampleFigures, sampleReceipt } from "./sample/figures";
import { fillEveryTable } from "./sample/fill";

// `npm run backup:fixture`, once for each release, with that release's code.
const release = packageVersion();
if (existsSync(keptFile(release)))
  throw new Error(`${release} is kept already, and a release that has shipped is never remade. Raise the version.`);

/** Compact, with a line for each entry down to `depth`, so that a search shows one route or command. */
function lines(value: unknown, depth: number): string {
  if (depth === 0 || typeof value !== "object" || !value || Array.isArray(value)) return JSON.stringify(value);
  const entries = Object.entries(value).map(([name, inner]) => `${JSON.stringify(name)}:${lines(inner, depth - 1)}`);
  return `{\n${entries.join(",\n")}\n}`;
}

const database = await wrapPglite(await PGlite.create());
setCurrentDatabase(database);
await migrate(database.db);
await fillEveryTable(database.db);
const backup = await readBytes(dump(database));
const tables = await backedUpRows(backup);
const empty = tables.filter(({ rows }) => rows.length === 0).map(({ name }) => name);
if (empty.length > 0)
  throw new Error(`The sample leaves these tables empty: ${empty.join(", ")}. Fill them in e2e/releases/sample.`);

const kept = {
  figures: await sampleFigures(database.db),
  receipt: await sampleReceipt(database.db),
  migrations: migrationDigests(),
  connect: await writtenByConnect(),
  following: await writtenBySync(),
  queued: await queuedOffline(),
  managed: await managedHooks(),
  baseline: await writtenBaseline(),
  ...(await currentInterface()),
};
await database.close();

const everything = JSON.stringify([kept, tables]);
const leaked = [packageRoot(), homedir(), tmpdir()].find((folder) => everything.includes(`${folder}/`));
if (leaked) throw new Error(`What would be kept names ${leaked}, a folder of this machine.`);

mkdirSync(keptFile(release));
writeFileSync(keptFile(release, "sample.backup"), backup);
for (const [name, value] of Object.entries(kept))
  writeFileSync(
    keptFile(release, `${name}.json`),
    `${lines(value, ["openapi", "connect", "following"].includes(name) ? 2 : 1)}\n`,
  );
console.log(`Kept ${release}: ${tables.flatMap(({ rows }) => rows).length} rows in ${tables.length} tables.`);
