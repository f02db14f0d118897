import type { Db } from "@/db/connection";
import { SYSTEM } from "@/lib/accounts/actor";
import { listAlerts } from "@/lib/alerts/read-alerts";
import { watch } from "@/lib/attention/watch/watch";
import { formatNumber } from "@/lib/common/format";
import { seededRandom } from "@/lib/common/random";
import { aggregateScores } from "@/lib/runs/aggregation/aggregate";
import { ingestRecords } from "@/lib/runs/ingest";
import { ms, type Result, timed } from "./measure";
import { newRuns } from "./runs-database";

export async function watching(db: Db, slugs: string[]): Promise<Result> {
  const everything = await timed(() => watch(db));
  const { total } = await listAlerts(db, SYSTEM);
  await ingestRecords(db, SYSTEM, newRuns(seededRandom(3), slugs, "watched", 1000));
  await aggregateScores(db);
  const changed = await timed(() => watch(db));
  return {
    job: `checking for alerts after 1,000 new runs, among ${formatNumber(slugs.length)} skills`,
    baseline: "checking every skill, as after a restart",
    ratio: everything / changed,
    detail: `${ms(changed)} against ${ms(everything)}, which opened ${formatNumber(total)} alerts`,
  };
}
