import { and, eq, inArray, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { findingReviews, versionReports } from "@/db/schema/catalog";
import { unnest } from "@/db/unnest";
import type { Evaluation } from "../evaluator/evaluate";
import { scoreFindings } from "../evaluator/score";
import { writeOpinions } from "./write-ratings";

export interface VersionReport {
  versionId: number;
  evaluation: Evaluation;
}

export async function waiversOf(db: Db, versionIds: number[]): Promise<(versionId: number) => Set<string>> {
  const waived = await db
    .select()
    .from(findingReviews)
    .where(and(inArray(findingReviews.versionId, versionIds), eq(findingReviews.decision, "waived")));
  return (versionId) => new Set(waived.filter((row) => row.versionId === versionId).map((row) => row.fingerprint));
}

/** Stores evaluations, scored under each version's waivers, as the evaluator's opinion. Follow it with `settleRatings`. */
export async function writeReports(tx: Db, reports: VersionReport[]): Promise<void> {
  if (reports.length === 0) return;
  const waivers = await waiversOf(
    tx,
    reports.map(({ versionId }) => versionId),
  );
  const scored = reports.map(({ versionId, evaluation }) => ({
    versionId,
    evaluation: { ...evaluation, ...scoreFindings(evaluation.findings, waivers(versionId)) },
  }));
  const given = unnest(scored, {
    version_id: ["int", ({ versionId }) => versionId],
    evaluator: ["text", ({ evaluation }) => evaluation.evaluator],
    report: ["text", ({ evaluation }) => JSON.stringify(evaluation)],
  });
  await tx.execute(sql`
    insert into version_reports (version_id, evaluator, report) select * from ${given}
    on conflict (version_id) do update set evaluator = excluded.evaluator, report = excluded.report`);
  await writeOpinions(
    tx,
    scored.map(({ versionId, evaluation }) => ({
      versionId,
      rater: "evaluator",
      ratings: evaluation.ratings,
      by: evaluation.evaluator,
    })),
  );
}

/** Null for a catalog entry, which has no files to evaluate. */
export async function readReport(db: Db, versionId: number): Promise<Evaluation | null> {
  const [row] = await db
    .select({ report: versionReports.report })
    .from(versionReports)
    .where(eq(versionReports.versionId, versionId));
  return row ? (JSON.parse(row.report) as Evaluation) : null;
}
