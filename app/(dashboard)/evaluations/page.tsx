import type { Metadata } from "next";
import type { ReactNode } from "react";
import { saveQuota } from "@/app/_actions/evaluations";
import { orNotFound, queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { EvaluationList } from "@/components/evaluations/evaluation-list";
import { Live } from "@/components/evaluations/live";
import { suitePath } from "@/components/evaluations/paths";
import { ActionForm } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { TextField } from "@/components/ui/field";
import { Link, withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { can } from "@/lib/accounts/access";
import { isActive } from "@/lib/evaluations/report/report-schema";
import { readQuota } from "@/lib/evaluations/server/quota";
import { listEvaluations } from "@/lib/evaluations/server/report";
import { waitingSuites } from "@/lib/evaluations/server/suites";

export const metadata: Metadata = { title: "Evaluations" };

export default async function EvaluationsPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { db, actor } = await viewer("author");
  const { skill } = await queryOf(searchParams);
  const evaluations = await orNotFound(listEvaluations(db, actor, { skill }));
  const waiting = can(actor, "curate") ? await waitingSuites(db, actor) : [];
  const quota = await readQuota(db);
  const evaluate = (
    <Link className="button button-primary" href={withQuery("/evaluations/new", { skill })}>
      Evaluate
    </Link>
  );
  return (
    <>
      {evaluations.some(({ status }) => isActive(status)) && <Live />}
      <PageHeader title="Evaluations" actions={evaluate}>
        {skill ? `Of ${skill}, newest first.` : "Tasks solved with and without a skill, and judged. Newest first."}
      </PageHeader>
      {waiting.length > 0 && (
        <Notice tone="warn" title="Suites that await a curator">
          {waiting.map(({ slug, savedBy }) => (
            <p key={slug}>
              <Link href={suitePath(slug)}>{slug}</Link>, edited by {savedBy}
            </p>
          ))}
        </Notice>
      )}
      <Card flush>
        {evaluations.length > 0 ? (
          <EvaluationList evaluations={evaluations} />
        ) : (
          <EmptyState title="None yet" command="skillgauge eval owner/name" />
        )}
      </Card>
      {can(actor, "administer") && (
        <Card title="Authors' quota" hint="For each namespace. Curators have none.">
          <ActionForm action={saveQuota} submit="Save" buttonClass="button" className="flex flex-wrap items-end gap-3">
            <TextField
              label="Evaluations in 24 hours"
              name="perDay"
              type="number"
              min={0}
              defaultValue={quota.perDay}
            />
            <TextField
              label="Most tokens for each"
              name="maxTokens"
              type="number"
              min={1}
              defaultValue={quota.maxTokens}
            />
          </ActionForm>
        </Card>
      )}
    </>
  );
}
