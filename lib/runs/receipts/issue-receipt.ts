import { createHash } from "node:crypto";
import { and, between, eq, sql } from "drizzle-orm";
import { type Db, inSnapshot, rows } from "@/db/connection";
import { dailyTotals } from "@/db/schema/runs";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { DAY_MS, type Day, formatDay, windowStart } from "@/lib/common/days";
import { giveWay } from "@/lib/common/give-way";
import { addTotals, emptyTotals, executionScore, TOTAL_NAMES, type Totals } from "@/lib/core/score/score";
import { requireSkill } from "@/lib/skills/find-skill";
import { aggregateScores, applyPending, asAggregator } from "../aggregation/aggregate";
import { type GlobalP90, globalP90 } from "../global-p90";
import { digestedLines, type Receipt, statementDigest } from "./receipt";
import { type RunPage, readPage, readPages, runsOf } from "./run-pages";

function sumOf(parts: Totals[]): Totals {
  const sum = emptyTotals();
  for (const part of parts) addTotals(sum, part);
  return sum;
}

/** Reads again the pages of each day that the rollups count otherwise. The newest go first, since runs arrive there. */
export async function settle(tx: Db, skillId: number, day: Day, pages: RunPage[]): Promise<GlobalP90> {
  const stored = await tx
    .select()
    .from(dailyTotals)
    .where(and(eq(dailyTotals.skillId, skillId), between(dailyTotals.day, windowStart(day), day)));
  const reread = new Set<number>();
  for (let each = day; each >= windowStart(day); each--) {
    const due = sumOf(stored.filter((row) => row.day === each));
    const agrees = (): boolean => {
      const found = sumOf(pages.flatMap((page) => page.totalsByDay.get(each) ?? []));
      return TOTAL_NAMES.every((name) => found[name] === due[name]);
    };
    for (const [at, { from, to }] of [...pages.entries()].reverse()) {
      if (from >= (each + 1) * DAY_MS || to <= each * DAY_MS || reread.has(at)) continue;
      if (agrees()) break;
      pages[at] = await readPage(tx, skillId, from, to);
      reread.add(at);
      await giveWay();
    }
  }
  return globalP90(tx, day);
}

/** The P90 comes from the rollups, so the rows are held against them at a moment when nothing is pending. */
async function whenSettled<T>(db: Db, read: (tx: Db) => Promise<T>): Promise<T> {
  const settled = await inSnapshot(db, async (tx) =>
    (await rows(tx, sql`select 1 from pending_changes limit 1`)).length === 0 ? read(tx) : null,
  );
  if (settled) return settled;
  await aggregateScores(db);
  return asAggregator(db, async (tx) => {
    while (await applyPending(tx));
    return read(tx);
  });
}

async function* jsonOf(head: Omit<Receipt, "runs">, pages: RunPage[]): AsyncGenerator<string> {
  yield `${JSON.stringify(head).slice(0, -1)},"runs":[`;
  for (const [at, page] of pages.filter(({ packed }) => packed !== "").entries())
    yield `${at > 0 ? "," : ""}${JSON.stringify(runsOf(page)).slice(1, -1)}`;
  yield `],"statementDigest":"${statementDigest(head)}"}`;
}

/** The raw rows behind a score: a Receipt as JSON, in pieces. */
export async function issueReceipt(db: Db, actor: Actor, id: string, day: Day): Promise<AsyncGenerator<string>> {
  permit(actor, "read");
  const skill = await requireSkill(db, id);
  const pages = await readPages(db, skill.id, windowStart(day) * DAY_MS, (day + 1) * DAY_MS);
  const { p90, ...tokenCounts } = await whenSettled(db, (tx) => settle(tx, skill.id, day, pages));
  const hash = createHash("sha256");
  for (const page of pages) {
    hash.update(digestedLines(runsOf(page)));
    await giveWay();
  }
  const totals = sumOf(pages.flatMap((page) => [...page.totalsByDay.values()]));
  const head = {
    skill: skill.slug,
    asOf: formatDay(day),
    executionScore: executionScore(totals, p90),
    globalP90: p90,
    tokenCounts,
    totals,
    digest: `sha256:${hash.digest("hex")}`,
  };
  return jsonOf(head, pages);
}
