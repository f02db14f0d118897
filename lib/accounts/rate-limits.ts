import { sql } from "drizzle-orm";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { currentDatabase, memoryOf, rows } from "@/db/connection";
import { together } from "@/db/together";
import { unnest } from "@/db/unnest";
import { AppError } from "@/lib/common/errors";
import { ADDRESS_HEADER } from "@/lib/common/settings/instance";
import { describeLimit, limit } from "@/lib/common/settings/limits";
import { storable } from "@/lib/common/text";

const UNITS = {
  keyRate: "requests a minute for a key",
  addressRate: "requests a minute for an address without a key",
  machineRate: "requests a minute for a machine whose key has none left",
  feedRate: "feed downloads a minute for an address",
  failedSignIns: "failed sign-ins a minute",
} as const;

type Rate = keyof typeof UNITS;

const WINDOW_MS = 60_000;

interface Use {
  counter: string;
  points: number;
}

interface Count {
  consumedPoints: number;
  msBeforeNext: number;
}

/** One statement for all the requests that came meanwhile, each of which learns its own place in the count. */
const countShared = together("rates", async (db, uses: Use[]): Promise<Count[]> => {
  const [now, added] = [Date.now(), new Map<string, number>()];
  for (const { counter, points } of uses) added.set(counter, (added.get(counter) ?? 0) + points);
  const given = unnest([...added], { key: ["text", ([counter]) => counter], points: ["int", ([, points]) => points] });
  // A window that ends far ahead was opened before the clock jumped back.
  const isOpen = sql`rate_limits.expire > ${now} and rate_limits.expire <= ${now + 2 * WINDOW_MS}`;
  const counted = await rows<{ key: string; points: number; expire: number }>(
    db,
    sql`insert into rate_limits (key, points, expire) select *, ${now + WINDOW_MS}::bigint from ${given} order by key
        on conflict (key) do update set points = excluded.points + case when ${isOpen} then rate_limits.points else 0 end,
          expire = case when ${isOpen} then rate_limits.expire else excluded.expire end
        returning *`,
  );
  const before = new Map(counted.map((row) => [row.key, { ...row, points: row.points - (added.get(row.key) ?? 0) }]));
  return uses.map(({ counter, points }) => {
    const row = before.get(counter) as (typeof counted)[number];
    row.points += points;
    return { consumedPoints: row.points, msBeforeNext: row.expire - now };
  });
});

/** On PostgreSQL the counters are shared by all web processes, and fall back to memory while it is away. */
function count(rate: Rate, who: string, points: number): Promise<Count> {
  const { db, driver } = currentDatabase();
  const counter = storable(`${rate}:${who}`);
  const inMemory = (): Promise<Count> =>
    memoryOf(db, "rates", () => new RateLimiterMemory({ points: 1, duration: WINDOW_MS / 1000 })).penalty(
      counter,
      points,
    );
  return driver === "pglite" ? inMemory() : countShared(db, { counter, points }).catch(inMemory);
}

/** Counts one use, and refuses it past the limit. */
export async function spend(rate: Rate, who: string): Promise<void> {
  const { consumedPoints, msBeforeNext } = await count(rate, who, 1);
  if (consumedPoints <= limit(rate)) return;
  const retryAfter = Math.max(1, Math.ceil(msBeforeNext / 1000));
  throw new AppError(
    "rate_limited",
    `Over the limit of ${describeLimit(rate, UNITS[rate])}. Try again in ${retryAfter} s.`,
    { retryAfter },
  );
}

/** Limits guesses by address and by account. Each is counted first and given back on success, so a flood cannot slip through. */
export async function countingFailures<T>(headers: Headers, account: string, attempt: () => Promise<T>): Promise<T> {
  const counters = [`address ${headers.get(ADDRESS_HEADER)}`, `account ${account}`];
  for (const counter of counters) await spend("failedSignIns", counter);
  const result = await attempt();
  for (const counter of counters) await count("failedSignIns", counter, -1);
  return result;
}
