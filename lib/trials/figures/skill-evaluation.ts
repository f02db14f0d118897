import { count } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { only } from "@/db/connection";
import { trials as trialRows } from "@/db/schema/trials";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { offThread } from "@/lib/common/off-thread";
import { type CriterionComparison, compareCriteria } from "@/lib/core/delta/criteria";
import { type DeltaFigures, figuresByJudge, headlineOf, type PooledFigures } from "@/lib/core/delta/delta";
import { type DeltaGroup, groupDeltas } from "@/lib/core/delta/groups";
import { type LeftOut, leftOutOf, pairTrials, poolModels, type SetAside, type TaskPair } from "@/lib/core/delta/pairs";
import { checkSelfReport, type SelfReportCheck } from "@/lib/core/delta/self-report";
import { versionsAsConditions, versionUsed } from "@/lib/core/delta/versions";
import { scoreBoard } from "@/lib/runs/score-board";
import type { SkillRef } from "@/lib/skills/skill";
import { listTasks } from "../list-tasks";
import { type SkillLabel, type SkillLabels, skillLabels } from "../skill-labels";
import type { Task } from "../task-record";
import { withdrawnTasks } from "../withdrawn-tasks";
import { type LoadedTrial, readTrialRows, sortOut, trialsMatching } from "./load-trials";

export interface EvaluationView {
  /** Empty text is the trials that name no judge. */
  judge?: string;
  model?: string;
  version?: string;
  /** Another version to set in place of the without-skill baseline. */
  against?: string;
  untrusted?: boolean;
}

export interface SkillEvaluation {
  figures: DeltaFigures | null;
  joint: string[];
  judge: string | null;
  judges: (string | null)[];
  models: string[];
  /** Newest first. */
  versions: string[];
  byModel: DeltaGroup[];
  byVersion: (PooledFigures & { version: string })[];
  byTask: TaskPair[];
  titles: Map<string, string>;
  criteria: CriterionComparison[];
  leftOut: LeftOut;
  withdrawnTasks: string[];
  untrustedTrials: number;
  selfReport: SelfReportCheck | null;
  suite: Task[];
  label: SkillLabel | undefined;
}

/** Some hundreds of trials, whose figures are ready sooner than a thread would be. */
const SMALL_CHARS = 200_000;

type Reported = { passes: number; runs: number };
type Figures = Omit<SkillEvaluation, "withdrawnTasks" | "untrustedTrials" | "suite" | "label">;
type Given = { json: string; labels: SkillLabels; slug: string; view: EvaluationView; reported: Reported };

const distinct = <T>(values: T[]): T[] => [...new Set(values)];

function versionsOf(trials: LoadedTrial[]): string[] {
  const isOld = (trial: LoadedTrial): number => Number(trial.condition === "old_skill");
  const newestFirst = trials.toReversed().sort((a, b) => isOld(a) - isOld(b));
  return distinct(newestFirst.flatMap((trial) => versionUsed(trial) ?? []));
}

function ofVersion(trials: LoadedTrial[], version: string): LoadedTrial[] {
  return trials.filter((trial) => trial.condition === "without_skill" || versionUsed(trial) === version);
}

function narrowed(trials: LoadedTrial[], { model, version, against }: EvaluationView): LoadedTrial[] {
  const ofModel = trials.filter((trial) => model === undefined || trial.model === model);
  if (version === undefined) return ofModel;
  return against === undefined ? ofVersion(ofModel, version) : versionsAsConditions(ofModel, version, against);
}

function selfReportOf({ passes, runs }: Reported, trials: LoadedTrial[], judge: string | null): SelfReportCheck | null {
  const tasks = poolModels(pairTrials(trials.filter((trial) => trial.judge === judge)));
  return checkSelfReport(
    passes,
    runs,
    tasks.flatMap((task) => task.goalCompletion?.withSkill ?? []),
  );
}

export const computeEvaluation = offThread({ name: "evaluation", seconds: 120 }, (given: Given): Figures => {
  const { view } = given;
  const { trials, aside } = sortOut(JSON.parse(given.json), given.labels);
  const setAside: SetAside = {};
  for (const { setAside: why } of aside) if (why) setAside[why] = (setAside[why] ?? 0) + 1;
  const inView = narrowed(trials, view);
  const pairs = pairTrials(inView);
  const judges = distinct(
    [...figuresByJudge(pairs), ...trials.filter(({ error }) => error === null)].map((each) => each.judge),
  );
  const [judge = null] = [...judges.filter((each) => (each ?? "") === view.judge), ...judges];
  const underJudge = <T extends { judge: string | null }>(items: T[]): T[] =>
    items.filter((item) => item.judge === judge);
  const versions = versionsOf(trials);
  const ofModel = underJudge(narrowed(trials, { model: view.model }));
  return {
    figures: headlineOf(underJudge(pairs)),
    joint: distinct(underJudge(pairs).flatMap((pair) => pair.skills)).filter((slug) => slug !== given.slug),
    judge,
    judges,
    models: distinct(trials.flatMap((trial) => trial.model ?? [])).sort(),
    versions,
    byModel: groupDeltas(pairs, "model"),
    byVersion: versions.flatMap((version) =>
      figuresByJudge(pairTrials(ofVersion(ofModel, version))).map((figures) => ({ ...figures, version })),
    ),
    byTask: poolModels(underJudge(pairs)),
    titles: new Map(trials.flatMap(({ task, title }) => (title ? [[task, title]] : []))),
    criteria: compareCriteria(underJudge(inView)),
    leftOut: { ...leftOutOf(inView, pairs), ...setAside },
    selfReport: view.untrusted ? null : selfReportOf(given.reported, trials, judge),
  };
});

/** Everything on a skill's evaluation tab, under one judge. */
export async function skillEvaluation(
  db: Db,
  actor: Actor,
  skill: SkillRef,
  view: EvaluationView = {},
): Promise<SkillEvaluation> {
  permit(actor, "read");
  const scope = { skillIds: [skill.id], untrusted: view.untrusted };
  const { passes, runs } = (await scoreBoard(db)).totals(skill.id);
  const found = await readTrialRows(db, { ...scope, criteria: true });
  const compute = found.json.length <= SMALL_CHARS ? computeEvaluation.here : computeEvaluation;
  const figures = await compute({ ...found, slug: skill.slug, view, reported: { passes, runs } });
  const untrusted = await db
    .select({ count: count() })
    .from(trialRows)
    .where(trialsMatching({ ...scope, untrusted: true }))
    .then(only);
  const suite = await listTasks(db, { skillId: skill.id, untrusted: view.untrusted });
  const titles = suite.flatMap(({ task, title }) => (title ? [[task, title] as const] : []));
  return {
    ...figures,
    titles: new Map([...titles, ...figures.titles]),
    withdrawnTasks: await withdrawnTasks(db, skill.id),
    untrustedTrials: untrusted.count,
    suite,
    label: (await skillLabels(db, [skill.id])).get(skill.id),
  };
}
