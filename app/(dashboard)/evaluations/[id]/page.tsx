import type { Metadata } from "next";
import type { ReactNode } from "react";
import { cancel, decide, keepTasks, resume, withdraw } from "@/app/_actions/evaluations";
import { orNotFound, queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { ImprovementDetails, ImprovementVerdict } from "@/components/evaluations/improvement-results";
import { Live } from "@/components/evaluations/live";
import { ProgressStrip } from "@/components/evaluations/progress-strip";
import { RunCard, SkillsCard } from "@/components/evaluations/run-card";
import { RunNotices } from "@/components/evaluations/run-notices";
import { SkillResults } from "@/components/evaluations/skill-results";
import { TriggerResults } from "@/components/evaluations/trigger-results";
import { Link, withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { can } from "@/lib/accounts/access";
import { shortDigest } from "@/lib/catalog/versions";
import { formatTime } from "@/lib/common/format";
import { skillPath } from "@/lib/common/skill-id";
import { isActive, KIND_WORDS } from "@/lib/evaluations/report/report-schema";
import { mayControl } from "@/lib/evaluations/server/control";
import { readQuota } from "@/lib/evaluations/server/quota";
import { openEvaluation, storedSubjects } from "@/lib/evaluations/server/records";
import { anyReportOf } from "@/lib/evaluations/server/report";

export const metadata: Metadata = { title: "Evaluation" };

type Props = { params: Promise<{ id: string }>; searchParams: SearchParams };

export default async function EvaluationPage({ params, searchParams }: Props): Promise<ReactNode> {
  const { db, actor } = await viewer("author");
  const evaluation = await orNotFound(openEvaluation(db, actor, (await params).id));
  const { id, startedBy, startedAt } = evaluation;
  const [report, query] = [await anyReportOf(db, evaluation), await queryOf(searchParams)];
  const { skills } = report;
  const skill = skills.length === 1 ? skills[0] : skills.find((each) => each.id === query.skill);
  const subjects = report.kind === "delta" ? [] : await storedSubjects(db, id);
  const shown = skill ? { id: skill.id, digest: skill.version } : subjects.length === 1 && subjects[0];
  const cautions = report.cautions.map((caution) => (
    <Notice key={caution} tone="warn">
      {caution}
    </Notice>
  ));
  const back =
    skill && skills.length > 1 ? (
      <Link className="button" href={`/evaluations/${id}`}>
        All its skills
      </Link>
    ) : (
      <Link className="button" href="/evaluations">
        All evaluations
      </Link>
    );
  return (
    <>
      {isActive(report.status) && <Live />}
      <PageHeader title={`${KIND_WORDS[report.kind]} ${id}`} actions={back}>
        {shown && (
          <>
            <Link href={withQuery(skillPath(shown.id), { tab: "evaluation" })}>{shown.id}</Link> at{" "}
            {shortDigest(shown.digest)}.{" "}
          </>
        )}
        Started by {startedBy}, {formatTime(startedAt)}.
      </PageHeader>
      {report.kind === "improvement" && (
        <>
          {cautions}
          <ImprovementVerdict id={id} report={report} decide={decide} curates={can(actor, "curate")} />
        </>
      )}
      <RunCard
        cancel={cancel}
        resume={resume}
        id={id}
        report={report}
        controls={mayControl(actor, evaluation)}
        {...(can(actor, "curate") ? { withdraw } : { quota: (await readQuota(db)).maxTokens })}
      />
      {report.kind !== "improvement" && cautions}
      {report.kind !== "delta" && (
        <>
          <ProgressStrip progress={report.progress} />
          <RunNotices stopped={report.stopped} faults={report.faults} />
        </>
      )}
      {report.kind === "triggers" && (
        <TriggerResults report={report} deployment={evaluation.brief?.triggers?.deployment} />
      )}
      {report.kind === "improvement" && <ImprovementDetails id={id} report={report} />}
      {skill && <SkillResults keepTasks={keepTasks} id={id} skill={skill} settings={report.settings} query={query} />}
      {skills.length > 1 && !skill && <SkillsCard id={id} skills={skills} />}
    </>
  );
}
