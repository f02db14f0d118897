import type { ReactNode } from "react";
import type { SkillTabProps } from "@/components/skill/tab-props";
import { DataCard } from "@/components/trials/data-card";
import { EvaluationFigures } from "@/components/trials/evaluation-figures";
import { SuiteCard, WithdrawnCard } from "@/components/trials/task-cards";
import { ViewForm, viewOf } from "@/components/trials/view-form";
import type { FormAction } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Link, withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { can } from "@/lib/accounts/access";
import { shellWord } from "@/lib/common/shell-word";
import { skillPath } from "@/lib/common/skill-id";
import { plural } from "@/lib/common/text";
import { leftOutSentence } from "@/lib/core/delta/words";
import { skillEvaluation } from "@/lib/trials/figures/skill-evaluation";
import { EvaluateCard } from "./evaluate-card";
import { TriggersCard } from "./triggers-card";

export async function EvaluationTab({
  db,
  actor,
  skill,
  query,
  saveDomain,
  setTaskWithdrawn,
}: SkillTabProps & { saveDomain: FormAction; setTaskWithdrawn: FormAction }): Promise<ReactNode> {
  const [view, path] = [viewOf(query), skillPath(skill.slug)];
  const evaluation = await skillEvaluation(db, actor, skill, view);
  const { figures, untrustedTrials, suite, label } = evaluation;
  const [version, against] = evaluation.versions;
  const withdrawal = can(actor, "curate") ? { action: setTaskWithdrawn, skill: skill.slug } : undefined;
  const leftOut = leftOutSentence(evaluation.leftOut);
  return (
    <>
      {can(actor, "author", skill.owner) && <EvaluateCard db={db} actor={actor} skill={skill} />}
      <TriggersCard db={db} actor={actor} skill={skill} />
      {untrustedTrials > 0 && (
        <Notice tone={view.untrusted ? "warn" : "neutral"}>
          {view.untrusted ? "These figures are from" : "Not counted:"} {plural(untrustedTrials, "trial")} sent by keys
          that no curator has trusted.{" "}
          <Link href={withQuery(path, { tab: "evaluation", trust: view.untrusted ? undefined : "untrusted" })}>
            {view.untrusted ? "Back to the trusted trials" : "See them apart"}
          </Link>
        </Notice>
      )}
      <ViewForm evaluation={evaluation} view={view} path={path} />
      {figures ? (
        <EvaluationFigures {...{ evaluation, figures, view, path, query, withdrawal }} />
      ) : (
        <Card>
          <EmptyState
            title={
              view.against ? "These versions share no task" : "No task has trials both with and without this skill"
            }
            command={`skillgauge eval ${shellWord(skill.slug)}`}
          >
            Evaluate it to see whether it helps, or import results from skill-creator, claude plugin eval or Harbor.{" "}
            {against && !view.against && (
              <Link href={withQuery(path, { ...query, version, against })}>Compare its versions instead</Link>
            )}
          </EmptyState>
        </Card>
      )}
      {leftOut && <Notice tone="neutral">{leftOut}</Notice>}
      {evaluation.withdrawnTasks.length > 0 && (
        <WithdrawnCard tasks={evaluation.withdrawnTasks} withdrawal={withdrawal} />
      )}
      {suite.length > 0 && <SuiteCard suite={suite} />}
      {label && <DataCard saveDomain={saveDomain} label={label} curates={can(actor, "curate")} />}
    </>
  );
}
