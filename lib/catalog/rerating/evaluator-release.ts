import { and, eq, ne, type SQL, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { oneRow } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { skillVersions, versionReports } from "@/db/schema/catalog";
import { chunks } from "@/db/unnest";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { AppError } from "@/lib/common/errors";
import { giveWay } from "@/lib/common/give-way";
import { DIMENSIONS, passesHardGate, type Ratings, weightedSum } from "@/lib/core/quality/quality";
import type { Evaluation } from "@/lib/quality/evaluator/evaluate";
import { rateOffThread } from "@/lib/quality/evaluator/rate-off-thread";
import { scoreFindings } from "@/lib/quality/evaluator/score";
import { EVALUATOR_VERSION } from "@/lib/quality/evaluator/version";
import { readOpinions } from "@/lib/quality/ratings/opinions";
import { waiversOf, writeReports } from "@/lib/quality/ratings/reports";
import { lockCatalog, settleRatings } from "@/lib/quality/ratings/write-ratings";
import { touchSkills } from "@/lib/skills/write-skills";
import { readVersionFiles } from "../files";
import { selectVersions, type Version } from "../versions";

export interface ReleasePreview {
  evaluator: string;
  /** Versions whose findings came from another release. */
  outdated: number;
  /** Of those, how many this release has yet to rate. */
  pending: number;
  /** Changes to the ratings in force: those that cross the hard gate first, then the largest. */
  changes: { version: Version; after: Ratings }[];
}

const OUTDATED = ne(versionReports.evaluator, EVALUATOR_VERSION);
const PREVIEWED = eq(versionReports.nextEvaluator, EVALUATOR_VERSION);
const BATCH = 100;

async function idsWhere(db: Db, condition?: SQL): Promise<number[]> {
  return (await db.select({ id: versionReports.versionId }).from(versionReports).where(condition)).map(({ id }) => id);
}

async function nextReports(db: Db, ids: number[]): Promise<{ versionId: number; evaluation: Evaluation }[]> {
  const found = await db
    .select()
    .from(versionReports)
    .where(and(sql`version_id in ${ids}`, OUTDATED, PREVIEWED));
  return found.map(({ versionId, nextReport }) => ({ versionId, evaluation: JSON.parse(nextReport ?? "") }));
}

function countOutdated(db: Db): Promise<{ outdated: number; pending: number }> {
  return oneRow(
    db,
    sql`select count(*) as outdated, count(*) filter (where (${PREVIEWED}) is not true) as pending from version_reports where ${OUTDATED}`,
  );
}

/** Rates outdated versions with this release's evaluator, beside the ratings in force. */
export async function prepareRelease(db: Db, signal?: AbortSignal): Promise<void> {
  for (const id of await idsWhere(db, and(OUTDATED, sql`(${PREVIEWED}) is not true`))) {
    if (signal?.aborted) return;
    const [version] = await selectVersions(db, eq(skillVersions.id, id));
    const evaluation = await rateOffThread({ folder: version?.folder ?? "", files: await readVersionFiles(db, id) });
    await db
      .update(versionReports)
      .set({ nextEvaluator: EVALUATOR_VERSION, nextReport: JSON.stringify(evaluation) })
      .where(eq(versionReports.versionId, id));
    await giveWay();
  }
}

export async function previewRelease(db: Db, actor: Actor): Promise<ReleasePreview> {
  permit(actor, "curate");
  const changes: ReleasePreview["changes"] = [];
  for (const ids of chunks(await idsWhere(db, and(OUTDATED, PREVIEWED)), BATCH)) {
    const [waivers, opinions] = [await waiversOf(db, ids), await readOpinions(db, ids)];
    const versions = await selectVersions(db, isAny(skillVersions.id, ids));
    for (const { versionId, evaluation } of await nextReports(db, ids)) {
      const said = (rater: string): Partial<Ratings> =>
        opinions.find((row) => row.versionId === versionId && row.rater === rater)?.ratings ?? {};
      const { ratings: after } = scoreFindings(evaluation.findings, waivers(versionId));
      for (const name of DIMENSIONS)
        after[name] = said("curator")[name] ?? Math.min(after[name], said("model")[name] ?? 1000);
      const version = versions.find(({ id }) => id === versionId);
      if (version && DIMENSIONS.some((name) => after[name] !== version.ratings?.[name]))
        changes.push({ version, after });
    }
    await giveWay();
  }
  const size = ({ version: { ratings }, after }: (typeof changes)[number]): number =>
    ratings && passesHardGate(ratings) === passesHardGate(after)
      ? Math.abs(weightedSum(after) - weightedSum(ratings))
      : 10_000;
  return {
    evaluator: EVALUATOR_VERSION,
    ...(await countOutdated(db)),
    changes: changes.sort((a, b) => size(b) - size(a)),
  };
}

/** Puts the previewed ratings in force. Waivers and other raters' ratings stand. */
export async function acceptRelease(db: Db, actor: Actor): Promise<{ accepted: number }> {
  permit(actor, "curate");
  const { outdated, pending } = await countOutdated(db);
  if (pending > 0)
    throw new AppError("conflict", `The preview is not ready: ${pending} versions are still to be rated.`);
  if (outdated > 0)
    await audit(db, actor, {
      action: "evaluator.accept",
      subject: "catalog",
      after: { evaluator: EVALUATOR_VERSION, versions: outdated },
    });
  for (const ids of chunks(await idsWhere(db, and(OUTDATED, PREVIEWED)), BATCH)) {
    await db.transaction(async (tx) => {
      await lockCatalog(tx);
      await writeReports(tx, await nextReports(tx, ids));
      await tx.update(versionReports).set({ nextEvaluator: null, nextReport: null }).where(sql`version_id in ${ids}`);
      await touchSkills(tx, await settleRatings(tx, ids));
    });
    await giveWay();
  }
  return { accepted: outdated };
}
