import { sql } from "drizzle-orm";
import { type Db, oneRow } from "@/db/connection";
import { isContention, isUnavailable } from "@/db/errors";
import { ATTRIBUTION_TOPIC, revisionOf } from "@/db/revisions";
import { together } from "@/db/together";
import { arrayOf } from "@/db/unnest";
import type { IntakeResult } from "@/lib/decoding/raw-record";
import { holdAttribution } from "@/lib/skills/attribution";
import { lockFreeKeys, lockStored, type Report, writeReports } from "./store-runs";

/** `revision` is that of the names and the trust in its runs. */
type Resolved = Report & { revision: number };

async function write(tx: Db, reports: Resolved[]): Promise<(IntakeResult | undefined)[]> {
  const keyIds = [...new Set(reports.map(({ keyId }) => keyId))];
  await holdAttribution(tx);
  // One key's upload must not keep the others' runs waiting.
  const free = await lockFreeKeys(tx, keyIds);
  const { revision, uploaders } = await oneRow<{ revision: number; uploaders: number[] }>(
    tx,
    sql`select ${revisionOf(ATTRIBUTION_TOPIC)} as revision,
          to_json(array(select distinct key_id from uploads where key_id = any(${arrayOf("int", keyIds)}))) as uploaders`,
  );
  const taken = reports.filter((report) => report.revision === revision && free.has(report.keyId));
  const stored = await lockStored(
    tx,
    taken.flatMap(({ sent }) => sent.map(({ value }) => value)),
  );
  const { results } = await writeReports(tx, taken, stored, (keyId) => uploaders.includes(keyId));
  return reports.map((report) => results[taken.indexOf(report)]);
}

/**
 * Stores a small report in one transaction with others that came meanwhile, and answers after its commit. No answer
 * means that nothing of it was stored, and that it must go alone: its names are stale, its key is busy, or the group
 * failed, which must not be held against those who did not cause it.
 */
export const commitTogether = together("runs", (db, reports: Resolved[]) =>
  db
    .transaction((tx) => write(tx, reports))
    .catch((error: unknown) => (isUnavailable(error) && !isContention(error) ? Promise.reject(error) : [])),
);
