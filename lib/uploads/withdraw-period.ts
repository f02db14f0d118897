import { eq, sql } from "drizzle-orm";
import type { z } from "zod";
import { type Db, rows } from "@/db/connection";
import { uploadedAs } from "@/db/live-claims";
import { keys } from "@/db/schema/accounts";
import { arrayOf } from "@/db/unnest";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { DAY_MS, formatDay } from "@/lib/common/days";
import { AppError } from "@/lib/common/errors";
import { daySchema, rowIdSchema } from "@/lib/common/parse";
import { replay } from "./ledger/replay";
import { inTurn } from "./ledger/work";
import { lookSchema, type Withdrawal } from "./schemas";

const AT_ONCE = 5000;

export const periodSchema = lookSchema.extend({
  key: rowIdSchema.describe("The key that sent them."),
  from: daySchema.describe("The first day, in UTC, by the runs' own times."),
  to: daySchema.describe("The last day."),
});

/** For runs that came in no upload. Those that a live upload holds are kept, and go with that upload. */
export async function withdrawPeriod(
  db: Db,
  actor: Actor,
  { key: keyId, from, to, look }: z.output<typeof periodSchema>,
): Promise<Withdrawal> {
  permit(actor, "curate");
  if (from > to) throw new AppError("invalid", "The first day is after the last.", { field: "from" });
  if ((await db.$count(keys, eq(keys.id, keyId))) === 0) throw new AppError("not_found", `There is no key ${keyId}.`);
  const [start, end] = [from, to + 1].map((day) => sql`to_timestamp(${(day * DAY_MS) / 1000})`);
  const done = await inTurn(db, { kind: "runs", look, withdraws: true, watched: true }, async (work) => {
    const counts = { removed: 0, kept: 0 };
    for (let after: string | undefined = ""; after !== undefined; ) {
      const found: { id: string; uploaded: boolean | null }[] = await rows(
        work.tx,
        sql`select id, (select true from ${uploadedAs({ kind: "runs", keyId }, sql`run.id`)} and held and not upload_rows.refused limit 1) as uploaded
            from (select id from executions where key_id = ${keyId} and id > ${after} and at >= ${start} and at < ${end}
                  order by id limit ${AT_ONCE}) run order by id`,
      );
      const stored = await work.store.load(
        work.tx,
        keyId,
        found.filter((run) => !run.uploaded).map((run) => run.id),
      );
      const ids = [...stored.keys()];
      await work.tx.execute(
        sql`delete from live_claims where key_id = ${keyId} and kind = 'runs' and row_id = any(${arrayOf("text", ids)})`,
      );
      // An upload's row that one of these runs stood in the way of now counts.
      await replay(work, keyId, ids);
      counts.removed += stored.size;
      counts.kept += found.length - stored.size;
      after = found.at(-1)?.id;
    }
    await audit(work.tx, actor, {
      action: "runs.withdraw",
      subject: `key ${keyId}`,
      before: { from: formatDay(from), to: formatDay(to) },
      after: counts,
    });
    return counts;
  });
  return done as Withdrawal;
}
