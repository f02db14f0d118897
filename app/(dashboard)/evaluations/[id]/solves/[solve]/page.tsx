import type { Metadata } from "next";
import type { ReactNode } from "react";
import { orNotFound, segment, viewer } from "@/app/_edge/viewer";
import { CONDITION_WORDS } from "@/components/evaluations/solves-card";
import { VerdictsCard, WorkCards } from "@/components/evaluations/work-cards";
import { TaskDetails } from "@/components/trials/task-cards";
import { Card } from "@/components/ui/card";
import { Link, withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Stats } from "@/components/ui/stats";
import { formatCompact, formatDuration } from "@/lib/common/format";
import { formatUsd } from "@/lib/core/delta/words";
import { keptTasks } from "@/lib/evaluations/report/skill-report";
import { getSolve } from "@/lib/evaluations/server/report";

export const metadata: Metadata = { title: "Solve" };

export default async function SolvePage({
  params,
}: {
  params: Promise<{ id: string; solve: string }>;
}): Promise<ReactNode> {
  const { db, actor } = await viewer("author");
  const { id, solve: solveId } = await params;
  const { solve, skill } = await orNotFound(getSolve(db, actor, id, segment(solveId)));
  const task = keptTasks(skill).find((each) => each.task === solve.task);
  const judged = skill.trials.filter((trial) => trial.solve === solve.id && trial.judge);
  const use =
    solve.skillUsed === null ? undefined : solve.skillUsed ? "It opened the skill" : "It never opened the skill";
  const back = (
    <Link className="button" href={withQuery(`/evaluations/${id}`, { skill: skill.id })}>
      Evaluation {id}
    </Link>
  );
  return (
    <>
      <PageHeader title={task?.title ?? solve.task} actions={back}>
        Solved by {solve.solver} for {skill.id}
        {solve.variant && `, edited as ${solve.variant}`}, repeat {solve.repeat}.
      </PageHeader>
      {solve.error && (
        <Notice tone="fail" title="Left out of every figure">
          {solve.error}
        </Notice>
      )}
      <Stats
        items={[
          { label: "Condition", value: CONDITION_WORDS[solve.condition], hint: use },
          { label: "Time", value: formatDuration(solve.durationMs), hint: solve.ended.replaceAll("_", " ") },
          { label: "Tokens in", value: formatCompact(solve.inputTokens) },
          { label: "Tokens out", value: formatCompact(solve.outputTokens) },
          { label: "Cost", value: formatUsd(solve.costUsd) },
        ]}
      />
      {task && (
        <Card flush>
          <TaskDetails task={{ ...task, title: "The task" }} />
        </Card>
      )}
      {judged.map((trial) => (
        <VerdictsCard key={trial.id} trial={trial} />
      ))}
      {solve.work && <WorkCards work={solve.work} />}
    </>
  );
}
