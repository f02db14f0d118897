import type { ReactNode } from "react";
import type { SkillTabProps } from "@/components/skill/tab-props";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Link, withQuery } from "@/components/ui/link";
import { can } from "@/lib/accounts/access";
import { isActive } from "@/lib/evaluations/report/report-schema";
import { waitingProposals } from "@/lib/evaluations/server/proposals";
import { listEvaluations } from "@/lib/evaluations/server/report";
import { keptSuite } from "@/lib/evaluations/server/suites";
import { EvaluationList } from "./evaluation-list";
import { Live } from "./live";
import { startPath, suitePath } from "./paths";

const SHOWN = 3;

export async function EvaluateCard({
  db,
  actor,
  skill,
}: Pick<SkillTabProps, "db" | "actor" | "skill">): Promise<ReactNode> {
  const evaluations = await listEvaluations(db, actor, { skill: skill.slug });
  const suite = await keptSuite(db, skill.id);
  const proposed = (await waitingProposals(db, skill.id)).findLast(
    ({ isOpenToAuthors }) => isOpenToAuthors || can(actor, "curate"),
  );
  const actions = (
    <>
      {proposed && <Link href={`/evaluations/${proposed.evaluationId}`}>A proven edit waits</Link>}
      {suite && !suite.acceptedBy && <Badge tone="warn">Suite awaits a curator</Badge>}
      <Link className="button" href={withQuery("/evaluations", { skill: skill.slug })}>
        History
      </Link>
      <Link className="button" href={suitePath(skill.slug)}>
        Suite
      </Link>
      <Link className="button" href={startPath("improvement", skill.slug)}>
        Improve
      </Link>
      <Link className="button button-primary" href={withQuery("/evaluations/new", { skill: skill.slug })}>
        Evaluate
      </Link>
    </>
  );
  return (
    <Card
      title="Test this skill"
      hint="Write tasks for it, solve them with and without it, and judge the work."
      actions={actions}
      flush
    >
      {evaluations.some(({ status }) => isActive(status)) && <Live />}
      {evaluations.length > 0 ? (
        <EvaluationList evaluations={evaluations.slice(0, SHOWN)} />
      ) : (
        <div className="h-1.5" />
      )}
    </Card>
  );
}
