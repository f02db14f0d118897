import { and, count, eq, isNull, not, or, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { only } from "@/db/connection";
import { revisionCache } from "@/db/revision-cache";
import { findingReviews, skillVersions, versionReports } from "@/db/schema/catalog";
import { skills } from "@/db/schema/skills";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { FIRST_PAGE, type ListPage, type ListQuery } from "@/lib/common/list";
import { parse, tableQuerySchema } from "@/lib/common/parse";
import type { Finding } from "@/lib/quality/evaluator/score";
import { readReport } from "@/lib/quality/ratings/reports";
import { IS_SHOWN } from "@/lib/skills/skill";
import { selectVersions, type Version } from "../versions";

export interface Dispute {
  skillId: number;
  versionId: number;
  slug: string;
  digest: string;
  isNewest: boolean;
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
export async function waitingVersions(db: Db, actor: Actor, query: ListQuery = FIRST_PAGE): Promise<ListPage<Version>> {
  permit(actor, "curate");
  const { q, offset, limit } = parse(tableQuerySchema, query);
  const words = q
    .split(/\s+/)
    .map((word) => sql`strpos(lower(${skills.slug} || ' ' || ${skillVersions.digest}), lower(${word})) > 0`);
  const matching = and(WAITS, ...words);
  const { total } = await db
    .select({ total: count() })
    .from(skillVersions)
    .innerJoin(skills, eq(skills.id, skillVersions.skillId))
    .where(matching)
    .then(only);
  return {
    total,
    rows: await selectVersions(db, matching, { limit, offset }),
  };
}

export type WaitingVersion = Pick<Dispute, "skillId" | "versionId" | "slug" | "digest">;

const waiting = revisionCache<WaitingVersion[]>("waiting-versions", { topics: ["skills"] });

/** The same versions, all of them, by name alone. Pass the database, not a transaction. */
export function allWaiting(db: Db): Promise<WaitingVersion[]> {
  return waiting(db, {
    load: () =>
      db
        .select({ skillId: skills.id, versionId: skillVersions.id, slug: skills.slug, digest: skillVersions.digest })
        .from(skillVersions)
        .innerJoin(skills, eq(skills.id, skillVersions.skillId))
        .where(WAITS)
        .orderBy(skillVersions.id),
  });
}

/** The disputes that no curator has answered, oldest first. */
export async function openDisputes(db: Db, actor: Actor): Promise<Dispute[]> {
  permit(actor, "curate");
  const open = await db
    .select({
      skillId: skills.id,
      versionId: findingReviews.versionId,
      slug: skills.slug,
      digest: skillVersions.digest,
      isNewest: sql<boolean>`${skills.latestVersionId} = ${skillVersions.id}`,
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
    .orderBy(findingReviews.at);
  const disputes: Dispute[] = [];
  for (const row of open) {
    const finding = (await readReport(db, row.versionId))?.findings.find(
      ({ fingerprint }) => fingerprint === row.fingerprint,
    );
    if (finding) disputes.push({ ...row, finding });
  }
  return disputes;
}
