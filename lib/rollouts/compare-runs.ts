import { and, eq, gt, max, min, ne, sql } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { dailyRuns, executions } from "@/db/schema/runs";
import { skills } from "@/db/schema/skills";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { shortDigest, type Version, versionsOf } from "@/lib/catalog/versions";
import { formatDay } from "@/lib/common/days";
import { AppError } from "@/lib/common/errors";
import { type Input, parse, rowIdSchema, textSchema } from "@/lib/common/parse";
import { quote } from "@/lib/common/text";
import { figuresOf } from "@/lib/core/comparison/comparison";
import type { Evidence, Sides } from "@/lib/core/comparison/tally";
import { NO_EVIDENCE, totalOf } from "@/lib/core/comparison/tally";
import { mayUse } from "@/lib/gate/deployments/find-deployment";
import { findRollouts, type Rollout } from "@/lib/gate/staging/find-rollouts";
import type { SkillRef } from "@/lib/skills/skill";
import { allRuns, assignedRuns, type Pair } from "./compared-runs";
import { daysOf, describeRollout } from "./list-rollouts";
import { otherDifferences } from "./other-differences";
import { readEvidence } from "./read-evidence";
import type { RunComparison } from "./schemas";

export const comparisonQuerySchema = z.object({
  version: textSchema(200)
    .optional()
    .describe("A digest or its start, or a version as runs name it. The newest by default."),
  against: textSchema(200).optional().describe("By default the one that it was tried against, or the one before it."),
  runs: z
    .enum(["assigned", "all"])
    .optional()
    .describe("By default those that a rollout assigned, where it has enough."),
  rollout: rowIdSchema
    .optional()
    .describe("Where several have tried these two; by default the one with the most outcomes."),
});

export interface KnownVersion {
  name: string;
  /** Trusted runs with an outcome. */
  runs: number;
  isImported: boolean;
}

const MOST_LOGGED = 500;

/** A skill's imported versions, the newest first, and then those that only its runs name. */
export async function knownVersions(
  db: Db,
  actor: Actor,
  skill: SkillRef,
  versions?: Version[],
): Promise<KnownVersion[]> {
  permit(actor, "read");
  const logged = await db
    .select({
      name: dailyRuns.version,
      runs: sql<number>`sum(${dailyRuns.runs})::bigint`,
      first: min(dailyRuns.day),
      last: max(dailyRuns.day),
    })
    .from(dailyRuns)
    .where(
      and(
        eq(dailyRuns.skillId, skill.id),
        eq(dailyRuns.trusted, true),
        ne(dailyRuns.version, ""),
        gt(dailyRuns.runs, 0),
      ),
    )
    .groupBy(dailyRuns.version);
  logged.sort(
    (a, b) =>
      Number(b.first) - Number(a.first) ||
      Number(b.last) - Number(a.last) ||
      b.name.localeCompare(a.name, "en", { numeric: true }),
  );
  const runs = new Map(logged.map((one) => [one.name, one.runs]));
  const imported = new Set((versions ?? (await versionsOf(db, skill.id))).map(({ digest }) => digest));
  const shortened = new Set([...imported].map(shortDigest));
  return [
    ...[...imported].map((name) => ({
      name,
      runs: (runs.get(name) ?? 0) + (runs.get(shortDigest(name)) ?? 0),
      isImported: true,
    })),
    ...logged
      .filter(({ name }) => !imported.has(name) && !shortened.has(name))
      .slice(0, MOST_LOGGED)
      .map(({ name, runs }) => ({ name, runs, isImported: false })),
  ];
}

async function named(db: Db, skill: SkillRef, known: KnownVersion[], field: string, written: string): Promise<string> {
  const exact = known.find(({ name, isImported }) => name === written || (isImported && shortDigest(name) === written));
  if (exact) return exact.name;
  // Its runs may not have been aggregated yet.
  const [logged] = await db
    .select({ id: executions.id })
    .from(executions)
    .where(and(eq(executions.skillId, skill.id), eq(executions.version, written)))
    .limit(1);
  if (logged) return written;
  const [found, rival] = known.filter(({ name, isImported }) => isImported && name.startsWith(written));
  if (rival) throw new AppError("invalid", `${field}: several versions start with ${quote(written)}.`, { field });
  if (found) return found.name;
  throw new AppError("not_found", `${skill.slug} has no version ${quote(written)}.`, { field });
}

/** Runs that name their versions in their own way are compared among themselves, unless imported versions have runs. */
function defaultVersion(known: KnownVersion[], rollouts: Rollout[]): string | undefined {
  const usesDigests = rollouts.length > 0 || known.some(({ isImported, runs }) => isImported && runs > 0);
  const logged = known.filter(({ isImported }) => !isImported);
  return (!usesDigests && logged.length > 1 ? logged : known)[0]?.name;
}

function defaultRival(known: KnownVersion[], rollouts: Rollout[], version: string): string | undefined {
  const at = known.findIndex(({ name }) => name === version);
  const others = [...known.slice(at + 1), ...known.slice(0, Math.max(0, at)).reverse()];
  return (
    rollouts.find((one) => one.version === version)?.against ?? (others.find(({ runs }) => runs > 0) ?? others[0])?.name
  );
}

function outcomesOf({ evidence }: Rollout): number {
  const { version, against } = totalOf(evidence ?? NO_EVIDENCE);
  return version.success.n + against.success.n;
}

function periodOf({ days }: Evidence, side: keyof Sides): RunComparison["periods"]["version"] {
  const active = days.filter((one) => one[side].success.n > 0);
  const [first, last] = [active[0], active.at(-1)];
  return first && last ? { from: formatDay(first.day), to: formatDay(last.day) } : null;
}

const swapped = (evidence: Evidence): Evidence => ({
  ...evidence,
  days: evidence.days.map(({ day, version, against }) => ({ day, version: against, against: version })),
});

async function compare(
  db: Db,
  pair: Pair,
  rollout: Rollout | undefined,
  randomised: boolean,
): Promise<Omit<RunComparison, "rollout">> {
  const runs = rollout && randomised ? assignedRuns(rollout) : allRuns(pair);
  const read = await readEvidence(db, runs);
  const evidence = randomised && rollout?.version !== pair.version ? swapped(read) : read;
  const figures = figuresOf(evidence);
  const totals = { version: figures.counts.version.runs, against: figures.counts.against.runs };
  return {
    version: pair.version,
    against: pair.against,
    difference: figures.success.difference,
    interval: figures.success.interval,
    ...figures,
    randomised,
    hasRollout: rollout !== undefined,
    periods: { version: periodOf(evidence, "version"), against: periodOf(evidence, "against") },
    otherDifferences: randomised ? [] : await otherDifferences(db, runs, totals),
    days: daysOf(evidence),
  };
}

/** Two versions of a skill, set against each other on their trusted runs. `read` is for a caller that has `knownVersions`. */
export async function compareRuns(
  db: Db,
  actor: Actor,
  skill: SkillRef,
  input: Input<typeof comparisonQuerySchema>,
  read?: KnownVersion[],
): Promise<RunComparison> {
  permit(actor, "read");
  const known = read ?? (await knownVersions(db, actor, skill));
  const query = parse(comparisonQuerySchema, input);
  const rollouts = (await findRollouts(db, eq(skills.id, skill.id)))
    .filter(({ id }) => id === (query.rollout ?? id))
    .sort((a, b) => outcomesOf(b) - outcomesOf(a) || Number(b.state === "running") - Number(a.state === "running"));
  const version = query.version
    ? await named(db, skill, known, "version", query.version)
    : (query.rollout && rollouts[0]?.version) || defaultVersion(known, rollouts);
  const against = query.against
    ? await named(db, skill, known, "against", query.against)
    : version && defaultRival(known, rollouts, version);
  if (!version || !against) throw new AppError("not_found", `${skill.slug} does not have two versions to compare.`);
  if (version === against) throw new AppError("invalid", "Choose two different versions.", { field: "against" });
  const rollout = rollouts.find((one) =>
    [version, against].every((name) => name === one.version || name === one.against),
  );
  if (!rollout && (query.rollout || query.runs === "assigned"))
    throw new AppError(
      "not_found",
      `No ${query.rollout ? `rollout ${query.rollout}` : "rollout"} has set these two versions against each other.`,
    );
  const hasEnough =
    rollout !== undefined && (rollout.state === "running" || describeRollout(rollout).interval !== null);
  const randomised = query.runs ? query.runs === "assigned" : hasEnough;
  const isShown = rollout && can(actor, "author", skill.owner) && mayUse(actor, rollout.deployment);
  return {
    ...(await compare(db, { skillId: skill.id, version, against }, rollout, randomised)),
    rollout: isShown ? { id: rollout.id, deployment: rollout.deployment, state: rollout.state } : null,
  };
}
