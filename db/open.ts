import { AppError, messageOf } from "@/lib/common/errors";
import type { Database } from "./connection";

const OLDEST_POSTGRES = 150_000;

async function connect(url: string, purpose?: string): Promise<Database> {
  if (!/^postgres(ql)?:\/\//.test(url)) throw new AppError("invalid", "DATABASE_URL must start with postgres://.");
  const database = (await import("./postgres")).openPostgres(url, purpose);
  try {
    const { rows } = await database.executeSql("select current_setting('server_version_num')::int as version");
    if (Number(rows[0]?.version) < OLDEST_POSTGRES) throw new Error("Skillgauge needs PostgreSQL 15 or later");
    return database;
  } catch (error) {
    await database.close();
    throw new AppError("unavailable", `Cannot use the database in DATABASE_URL: ${messageOf(error)}.`);
  }
}

/** PostgreSQL where there is a URL, else the embedded database in the data folder. Loads only the driver that it needs. */
export async function openDatabase(where: { url?: string; dataDir: string; purpose?: string }): Promise<Database> {
  return where.url ? connect(where.url, where.purpose) : (await import("./embedded")).openEmbedded(where.dataDir);
}
