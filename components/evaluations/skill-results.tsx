import type { ReactNode } from "react";
import { CriteriaCard } from "@/components/trials/criteria-card";
import { DeltaSummary } from "@/components/trials/delta-summary";
import { WITH_AND_WITHOUT } from "@/components/trials/dumbbell";
import { EffectTable } from "@/components/trials/effect-table";
import type { FormAction } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { solverName } from "@/lib/core/delta/words";
import type { SkillReport } from "@/lib/evaluations/report/report-schema";
import { HELD, sideNotes } from "@/lib/evaluations/report/words";
import type { Settings } from "@/lib/evaluations/settings";
import { suitePath } from "./paths";
import { ProgressStrip } from "./progress-strip";
import { Lines, RunNotices } from "./run-notices";
import { SolvesCard } from "./solves-card";
import { EnvironmentCard, IntentCard, TasksCard } from "./stage-cards";

interface Props {
  id: number;
  skill: SkillReport;
  settings: Settings;
  query: Record<string, string>;
  keepTasks: FormAction;
}

export function SkillResults({ id, skill, settings, query, keepTasks }: Props): ReactNode {
  const { figures, intent, environment, faults } = skill;
  const titles = new Map(skill.tasks.map(({ task }) => [task.task, task.title ?? task.task]));
  const notes = sideNotes(skill);
  return (
    <>
      <ProgressStrip progress={skill.progress} />
      <RunNotices stopped={skill.stopped} faults={faults} />
      {skill.held && (
        <Notice tone="warn">
          {HELD} <Link href={suitePath(skill.id)}>See the suite</Link>
        </Notice>
      )}
      {figures && (
        <DeltaSummary
          figures={figures}
          title={skill.finished ? "Skill Delta" : "Skill Delta so far"}
          sides={WITH_AND_WITHOUT}
        />
      )}
      {notes.length > 0 && (
        <Notice tone="neutral">
          <Lines texts={notes} />
        </Notice>
      )}
      {skill.models.length > 1 && (
        <Card title="By solver and judge" flush>
          <EffectTable
            label="By solver and judge"
            heading="Solver"
            rows={skill.models}
            name={(row) => `${solverName(row)}, judged by ${row.judge}`}
          />
        </Card>
      )}
      {skill.criteria.length > 0 && (
        <CriteriaCard
          criteria={skill.criteria}
          titles={titles}
          sides={WITH_AND_WITHOUT}
          path={`/evaluations/${id}`}
          query={query}
        />
      )}
      {intent && (
        <div className="grid items-start gap-4 lg:grid-cols-2">
          <IntentCard intent={intent} />
          {environment && <EnvironmentCard environment={environment} />}
        </div>
      )}
      {skill.tasks.length > 0 && <TasksCard keepTasks={keepTasks} id={id} skill={skill} />}
      {skill.solves.length > 0 && <SolvesCard id={id} skill={skill} settings={settings} />}
    </>
  );
}
