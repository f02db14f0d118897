import { and, eq, isNull, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import type { Db } from "@/db/connection";
import { skillVersions } from "@/db/schema/catalog";
import { evaluationSubjects, evaluations, proposals } from "@/db/schema/evaluations";
import { skills } from "@/db/schema/skills";
import { IS_SHOWN } from "@/lib/skills/skill";
import { improvementResults, type Proposal } from "../improve/report";
import { gainWords } from "../improve/words";
import { type Evaluation, firstSteps, OPEN_TO_AUTHORS } from "./records";

/** Of the version that was tested, joined as `skill_versions` with its skill. */
const IS_CURRENT = sql<boolean>`(${skills.latestVersionId} = ${skillVersions.id} and ${IS_SHOWN})`;

export interface WaitingProposal {
  evaluationId: number;
  skillId: number;
  slug: string;
  summary: string;
  isOpenToAuthors: boolean;
}

/** Makes a proven edit a proposal. Resuming may repair runs that undo the proof, and then the proposal goes. */
export async function fileProposal(db: Db, { id, brief, settings }: Evaluation): Promise<void> {
  if (!brief?.improvement) return;
  const { proven, proof, target } = improvementResults(await firstSteps(db, id), brief.improvement.outline, settings);
  const summary = proven && proof && `An edit of its ${target} gained ${gainWords(proof, target)}.`;
  if (!summary) await db.delete(proposals).where(and(eq(proposals.evaluationId, id), isNull(proposals.decision)));
  else
    await db
      .insert(proposals)
      .values({ evaluationId: id, summary })
      .onConflictDoUpdate({ target: proposals.evaluationId, set: { summary } });
}

export async function proposalOf(db: Db, id: number): Promise<{ proposal: Proposal; baseId: number } | null> {
  const made = alias(skillVersions, "made");
  const { decision, decidedBy, reason } = proposals;
  const [found] = await db
    .select({ decision, decidedBy, reason, version: made.digest, baseId: skillVersions.id, isCurrent: IS_CURRENT })
    .from(proposals)
    .innerJoin(evaluationSubjects, eq(evaluationSubjects.evaluationId, proposals.evaluationId))
    .innerJoin(skillVersions, eq(skillVersions.id, evaluationSubjects.versionId))
    .innerJoin(skills, eq(skills.id, skillVersions.skillId))
    .leftJoin(made, eq(made.id, proposals.versionId))
    .where(eq(proposals.evaluationId, id));
  if (!found) return null;
  const { decision: decided, isCurrent, baseId, ...rest } = found;
  return { baseId, proposal: { state: decided ?? (isCurrent ? "waiting" : "outdated"), ...rest } };
}

/** Proven edits of skills' newest versions that nobody has decided on, the oldest first. */
export function waitingProposals(db: Db, skillId?: number): Promise<WaitingProposal[]> {
  return db
    .select({
      evaluationId: proposals.evaluationId,
      skillId: skills.id,
      slug: skills.slug,
      summary: proposals.summary,
      isOpenToAuthors: sql<boolean>`${OPEN_TO_AUTHORS}`,
    })
    .from(proposals)
    .innerJoin(evaluations, eq(evaluations.id, proposals.evaluationId))
    .innerJoin(evaluationSubjects, eq(evaluationSubjects.evaluationId, evaluations.id))
    .innerJoin(skillVersions, eq(skillVersions.id, evaluationSubjects.versionId))
    .innerJoin(skills, eq(skills.id, skillVersions.skillId))
    .where(
      and(
        isNull(proposals.decision),
        isNull(evaluations.withdrawnAt),
        eq(evaluations.status, "done"),
        IS_CURRENT,
        skillId === undefined ? undefined : eq(skills.id, skillId),
      ),
    )
    .orderBy(proposals.evaluationId);
}
