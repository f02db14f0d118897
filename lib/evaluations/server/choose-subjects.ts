import { and, desc, eq } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { skillVersions } from "@/db/schema/catalog";
import type { evaluationSubjects } from "@/db/schema/evaluations";
import { pastQueries } from "@/db/schema/gate";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { requireVersion, selectVersions, type Version } from "@/lib/catalog/versions";
import { AppError } from "@/lib/common/errors";
import { giveWay } from "@/lib/common/give-way";
import { servedVersion } from "@/lib/core/gate/gate";
import { type Deployment, deploymentFor } from "@/lib/gate/deployments/find-deployment";
import { matchesOfCall } from "@/lib/gate/retrieval/call-matches";
import { currentSnapshot } from "@/lib/gate/snapshot/current-snapshot";
import { liveGate } from "@/lib/gate/staging/live-gate";
import { requireSkill } from "@/lib/skills/find-skill";
import { listTasks } from "@/lib/trials/list-tasks";
import type { Task } from "@/lib/trials/task-record";
import { withdrawnTasks } from "@/lib/trials/withdrawn-tasks";
import { clip } from "../clip";
import { MOST_TASKS } from "../settings";
import { keptSuite } from "./suites";

export const TASK_SOURCES = ["auto", "generate", "suite", "imported"] as const;

const MOST_SKILLS = 200;
const QUERIES_READ = 1000;
const QUERIES_A_SKILL = 30;

export interface Choice {
  skill?: string | null;
  deployment?: string | null;
  intent?: string | null;
  source: (typeof TASK_SOURCES)[number];
  tasks?: number | null;
}

export type Chosen = Omit<typeof evaluationSubjects.$inferSelect, "evaluationId" | "tasks"> & {
  owner: string;
  suite: Task[] | null;
  /** Its suite awaits a curator. */
  held?: boolean;
};

async function newestVersion(db: Db, actor: Actor, written: string): Promise<Version> {
  const skill = await requireSkill(db, written);
  permit(actor, "author", skill.owner);
  const version = skill.latestVersionId === null ? null : await requireVersion(db, skill.latestVersionId);
  if (version?.hasFiles) return version;
  throw new AppError("invalid", `${skill.slug} has no files to install. Import its folder first.`);
}

export async function servedVersionIds(db: Db, deployment: Deployment): Promise<number[]> {
  const snapshot = await currentSnapshot(db);
  const gate = await liveGate(db, deployment, snapshot);
  return snapshot.skills.flatMap((skill) => (skill && servedVersion(gate, skill)?.id) ?? []);
}

async function servedVersions(db: Db, deployment: Deployment): Promise<Version[]> {
  const [{ name }, ids] = [deployment, await servedVersionIds(db, deployment)];
  const versions = await selectVersions(db, and(isAny(skillVersions.id, ids), eq(skillVersions.hasFiles, true)), {
    limit: MOST_SKILLS + 1,
  });
  if (versions.length === 0) throw new AppError("invalid", `The deployment ${name} admits no skill that has files.`);
  if (versions.length > MOST_SKILLS)
    throw new AppError(
      "too_large",
      `The deployment ${name} admits over ${MOST_SKILLS} skills, the most for one evaluation.`,
    );
  return versions;
}

/** The deployment's commonest queries, by the row id of each skill that they are relevant to. */
export async function queriesBySkill(db: Db, { id }: Deployment): Promise<Map<number, string[]>> {
  const snapshot = await currentSnapshot(db);
  const asked = db.select().from(pastQueries).where(eq(pastQueries.deploymentId, id));
  const bySkill = new Map<number, string[]>();
  for (const past of await asked.orderBy(desc(pastQueries.calls), pastQueries.digest).limit(QUERIES_READ)) {
    const best = matchesOfCall(snapshot, past)
      .sort((a, b) => b.relevance - a.relevance)
      .slice(0, 3);
    for (const { skill } of best)
      bySkill.set(skill.key, [...(bySkill.get(skill.key) ?? []), clip(past.query, 1000)].slice(0, QUERIES_A_SKILL));
    await giveWay();
  }
  return bySkill;
}

async function suiteFor(
  db: Db,
  { skillId, slug }: Version,
  choice: Choice,
): Promise<Pick<Chosen, "suite" | "suiteId" | "held">> {
  const { source, intent, deployment, tasks } = choice;
  const isAuto = source === "auto" && !intent && !(deployment && choice.skill);
  const taken = (suite: Omit<Task, "skills">[]): Task[] =>
    suite.slice(0, tasks ?? MOST_TASKS).map((task) => ({ ...task, skills: [slug] }));
  const kept = source === "suite" || isAuto ? await keptSuite(db, skillId) : null;
  if (kept) {
    const withdrawn = await withdrawnTasks(db, skillId);
    const standing = kept.tasks.filter(({ task }) => !withdrawn.includes(task));
    if (standing.length === 0) throw new AppError("invalid", `Every task in the suite of ${slug} is withdrawn.`);
    return { suite: taken(standing), suiteId: kept.id, held: kept.acceptedBy === null };
  }
  const onFile = source === "imported" || (isAuto && !tasks) ? await listTasks(db, { skillId }) : [];
  const own = onFile.filter((task) => task.skills.length === 1);
  if (own.length > 0) return { suite: taken(own), suiteId: null };
  if (source === "suite") throw new AppError("invalid", `${slug} has no kept suite.`);
  if (source === "imported") throw new AppError("invalid", `${slug} has no trusted tasks on file.`);
  return { suite: null, suiteId: null };
}

/** A skill's newest version, or each version that a deployment serves. */
export async function chooseVersions(
  db: Db,
  actor: Actor,
  choice: Pick<Choice, "skill" | "deployment">,
): Promise<{ versions: Version[]; deployment: Deployment | null }> {
  if (choice.deployment) permit(actor, "curate");
  const deployment = choice.deployment ? await deploymentFor(db, actor, choice.deployment) : null;
  const versions = choice.skill
    ? [await newestVersion(db, actor, choice.skill)]
    : deployment && (await servedVersions(db, deployment));
  if (!versions) throw new AppError("invalid", "Name a skill or a deployment.", { field: "skill" });
  return { versions, deployment };
}

/** Each of those versions with its tasks or its guidance. */
export async function chooseSubjects(db: Db, actor: Actor, choice: Choice): Promise<Chosen[]> {
  const { versions, deployment } = await chooseVersions(db, actor, choice);
  const queries = deployment && (await queriesBySkill(db, deployment));
  const chosen: Chosen[] = [];
  for (const version of versions) {
    const { id: versionId, skillId, slug, digest, owner } = version;
    const guidance = [choice.intent, ...(queries?.get(skillId) ?? [])].filter(Boolean).join("\n") || null;
    chosen.push({ versionId, skillId, slug, digest, owner, guidance, ...(await suiteFor(db, version, choice)) });
  }
  return chosen;
}
