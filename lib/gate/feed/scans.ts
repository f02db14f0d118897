import { eq, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { scans } from "@/db/schema/gate";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { touchSkills } from "@/lib/skills/write-skills";
import { namedVersion } from "../deployments/named-version";
import { readSarif } from "./sarif";

const FINDINGS_KEPT = 100;

export interface AttachedScan {
  id: string;
  version: string;
  tool: string;
  clean: boolean;
  findingCount: number;
}

/** Attaches a scanner's SARIF to one version, in place of any before it. */
export async function attachScan(
  db: Db,
  actor: Actor,
  target: { skill: string; version?: string },
  sarif: unknown,
): Promise<AttachedScan> {
  permit(actor, "curate");
  const { tool, findings } = readSarif(sarif);
  const version = await namedVersion(db, target.skill, target.version);
  const scan = {
    tool,
    findingCount: findings.length,
    findings: findings.slice(0, FINDINGS_KEPT),
    attachedBy: actor.label,
  };
  const attached = {
    id: version.slug,
    version: version.digest,
    tool,
    clean: findings.length === 0,
    findingCount: findings.length,
  };
  await db.transaction(async (tx) => {
    await tx
      .insert(scans)
      .values({ versionId: version.id, ...scan })
      .onConflictDoUpdate({ target: scans.versionId, set: { ...scan, attachedAt: sql`now()` } });
    await audit(tx, actor, { action: "version.scan", subject: version.slug, after: attached });
    await touchSkills(tx, [version.skillId]);
  });
  return attached;
}

export async function scanOf(db: Db, versionId: number): Promise<typeof scans.$inferSelect | undefined> {
  return (await db.select().from(scans).where(eq(scans.versionId, versionId)))[0];
}
