import { type RateLimiterAbstract, RateLimiterMemory, RateLimiterPostgres } from "rate-limiter-flexible";
import { currentDatabase, memoryOf } from "@/db/connection";
import { AppError } from "@/lib/common/errors";
import { ADDRESS_HEADER } from "@/lib/common/settings/instance";
import { describeLimit, limit } from "@/lib/common/settings/limits";

const UNITS = {
  keyRate: "requests a minute for a key",
  addressRate: "requests a minute for an address without a key",
  feedRate: "feed downloads a minute for an address",
  failedSignIns: "failed sign-ins a minute",
} as const;

type Rate = keyof typeof UNITS;

/** On PostgreSQL the counters are shared by all web processes, and fall back to memory while it is away. */
function limiterOf(rate: Rate): RateLimiterAbstract {
  const database = currentDatabase();
  return memoryOf(database.db, `limiter.${rate}`, () => {
    const options = { keyPrefix: rate, points: limit(rate), duration: 60 };
    if (database.driver === "pglite") return new RateLimiterMemory(options);
    return new RateLimiterPostgres({
      ...options,
      storeClient: {
        query: ({ text, values }: { text: string; values: unknown[] }) =>
          database.executeSql(text, values).then(({ rows }) => ({ rows, rowCount: rows.length })),
      },
      storeType: "pool",
      tableName: "rate_limits",
      tableCreated: true,
      // The job `forget-expired` does it, once for all processes.
      clearExpiredByTimeout: false,
      insuranceLimiter: new RateLimiterMemory(options),
    });
  });
}

/** Counts one use, and refuses it past the limit. */
export async function spend(rate: Rate, who: string): Promise<void> {
  try {
    await limiterOf(rate).consume(who);
  } catch (refusal) {
    if (refusal instanceof Error) throw refusal;
    const retryAfter = Math.max(1, Math.ceil((refusal as { msBeforeNext: number }).msBeforeNext / 1000));
    throw new AppError(
      "rate_limited",
      `Over the limit of ${describeLimit(rate, UNITS[rate])}. Try again in ${retryAfter} s.`,
      { retryAfter },
    );
  }
}

/** Limits guesses by address and by account. Each is counted first and given back on success, so a flood cannot slip through. */
export async function countingFailures<T>(headers: Headers, account: string, attempt: () => Promise<T>): Promise<T> {
  const counters = [`address ${headers.get(ADDRESS_HEADER)}`, `account ${account}`];
  for (const counter of counters) await spend("failedSignIns", counter);
  const result = await attempt();
  for (const counter of counters) await limiterOf("failedSignIns").reward(counter);
  return result;
}
