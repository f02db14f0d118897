import { AppError, messageOf } from "@/lib/common/errors";
import { log } from "@/lib/common/settings/log";
import type { Database } from "./connection";
import { errorCode } from "./errors";

const OLDEST_POSTGRES = 150_000;
const PROTOCOL_VIOLATION = "08P01";

async function check(database: Database): Promise<void> {
  const { rows } = await database.executeSql(`
    select current_setting('server_version_num')::int as version, current_setting('jit') = 'on' as compiles,
      format('alter role current_user in database %I set jit = off', current_database()) as remedy`);
  const [{ version, compiles, remedy } = {}] = rows;
  if (Number(version) < OLDEST_POSTGRES) throw new Error("Skillgauge needs PostgreSQL 15 or later");
  // A pooler has kept the setting back, so it is made the default of the connections that the pooler opens.
  if (compiles)
    await database.executeSql(String(remedy)).catch((err: unknown) => log.warn({ err }, "could not turn jit off"));
}

async function connect(url: string, purpose?: string, isPooled = false): Promise<Database> {
  if (!/^postgres(ql)?:\/\//.test(url)) throw new AppError("invalid", "DATABASE_URL must start with postgres://.");
  let database: Database | undefined;
  try {
    database = (await import("./postgres")).openPostgres(url, purpose, isPooled);
    await check(database);
    return database;
  } catch (error) {
    await database?.close();
    if (!isPooled && errorCode(error) === PROTOCOL_VIOLATION) return connect(url, purpose, true);
    throw new AppError("unavailable", `Cannot use the database in DATABASE_URL: ${messageOf(error)}.`);
  }
}

/** PostgreSQL where there is a URL, else the embedded database in the data folder. Loads only the driver that it needs. */
export async function openDatabase(where: { url?: string; dataDir: string; purpose?: string }): Promise<Database> {
  return where.url ? connect(where.url, where.purpose) : (await import("./embedded")).openEmbedded(where.dataDir);
}
