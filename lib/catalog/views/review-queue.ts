import { and, count, eq, isNull, not, or, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { only } from "@/db/connection";
import { findingReviews, skillVersions, versionReports } from "@/db/schema/catalog";
import { skills } from "@/db/schema/skills";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import type { Finding } from "@/lib/quality/evaluator/score";
import { readReport } from "@/lib/quality/ratings/reports";
import { IS_SHOWN } from "@/lib/skills/skill";
import { selectVersions, type Version } from "../versions";

export const QUEUE_PAGE = 50;

export interface Dispute {
  versionId: number;
  slug: string;
  digest: string;
  dispute: string;
  disputedBy: string;
  finding: Finding;
}

const WAITS = and(
  eq(skills.latestVersionId, skillVersions.id),
  IS_SHOWN,
  isNull(skillVersions.approvedAt),
  not(skillVersions.blocked),
  or(eq(skills.provenance, "agent"), eq(skillVersions.awaitingCurator, true)),
);

/** Newest versions that need a curator: agent-generated ones, and those that came after a zero or a block. Oldest first. */
export async function waitingVersions(
  db: Db,
  actor: Actor,
  offset = 0,
): Promise<{ total: number; versions: Version[] }> {
  permit(actor, "curate");
  const { total } = await db
    .select({ total: count() })
    .from(skillVersions)
    .innerJoin(skills, eq(skills.id, skillVersions.skillId))
    .where(WAITS)
    .then(only);
  return {
    total,
    versions: await selectVersions(db, WAITS, { limit: QUEUE_PAGE, offset }),
  };
}

/** The oldest disputes that no curator has answered. */
export async function openDisputes(db: Db, actor: Actor): Promise<Dispute[]> {
  permit(actor, "curate");
  const open = await db
    .select({
      versionId: findingReviews.versionId,
      slug: skills.slug,
      digest: skillVersions.digest,
      fingerprint: findingReviews.fingerprint,
      dispute: sql<string>`${findingReviews.dispute}`,
      disputedBy: sql<string>`${findingReviews.disputedBy}`,
    })
    .from(findingReviews)
    .innerJoin(skillVersions, eq(skillVersions.id, findingReviews.versionId))
    .innerJoin(skills, eq(skills.id, skillVersions.skillId))
    .innerJoin(versionReports, eq(versionReports.versionId, skillVersions.id))
    .where(
      and(isNull(findingReviews.decision), sql`strpos(${versionReports.report}, ${findingReviews.fingerprint}) > 0`),
    )
    .orderBy(findingReviews.at)
    .limit(QUEUE_PAGE);
  const disputes: Dispute[] = [];
  for (const row of open) {
    const finding = (await readReport(db, row.versionId))?.findings.find(
      ({ fingerprint }) => fingerprint === row.fingerprint,
    );
    if (finding) disputes.push({ ...row, finding });
  }
  return disputes;
}
