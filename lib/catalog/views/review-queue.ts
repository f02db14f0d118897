import { sql } from "drizzle-orm";
import { type Db, oneRow, rows } from "@/db/connection";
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

const WAITS = sql`latest_version_id = versions.id and ${IS_SHOWN} and approved_at is null and not blocked
  and (provenance = 'agent' or awaiting_curator)`;

/** Newest versions that need a curator: agent-generated ones, and those that came after a zero or a block. Oldest first. */
export async function waitingVersions(
  db: Db,
  actor: Actor,
  offset = 0,
): Promise<{ total: number; versions: Version[] }> {
  permit(actor, "curate");
  const { total } = await oneRow<{ total: number }>(
    db,
    sql`select count(*) as total from skill_versions versions join skills on skills.id = skill_id where ${WAITS}`,
  );
  return {
    total,
    versions: await selectVersions(db, sql`${WAITS} order by versions.id limit ${QUEUE_PAGE} offset ${offset}`),
  };
}

/** The oldest disputes that no curator has answered. */
export async function openDisputes(db: Db, actor: Actor): Promise<Dispute[]> {
  permit(actor, "curate");
  const open = await rows<Omit<Dispute, "finding"> & { fingerprint: string }>(
    db,
    sql`select version_id as "versionId", slug, digest, fingerprint, dispute, disputed_by as "disputedBy"
        from finding_reviews join skill_versions on skill_versions.id = version_id join skills on skills.id = skill_id
        where decision is null
          and exists (select from version_reports reports where reports.version_id = skill_versions.id and strpos(report, fingerprint) > 0)
        order by at limit ${QUEUE_PAGE}`,
  );
  const disputes: Dispute[] = [];
  for (const row of open) {
    const finding = (await readReport(db, row.versionId))?.findings.find(
      ({ fingerprint }) => fingerprint === row.fingerprint,
    );
    if (finding) disputes.push({ ...row, finding });
  }
  return disputes;
}
