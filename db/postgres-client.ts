import postgres, { type Options, type PostgresType, type Sql } from "postgres";

/**
 * Every connection is made here, so that all of them read a URL's TLS settings alike. It sets only what a stock
 * PgBouncer passes on. A `purpose` sets it apart in `pg_stat_activity` from those that serve.
 */
export function postgresClient(
  url: string,
  purpose: string | undefined,
  options: Options<Record<string, PostgresType>>,
): Sql {
  return postgres(url, {
    connect_timeout: 5,
    // By default it waits up to 20 seconds between tries, and requests would wait with it instead of getting a 503.
    backoff: (retries) => Math.min(0.02 * retries, 0.25),
    onnotice: () => {},
    ...options,
    connection: {
      TimeZone: "UTC",
      DateStyle: "ISO, MDY",
      application_name: purpose ? `skillgauge ${purpose}` : "skillgauge",
      ...options.connection,
    },
  });
}
