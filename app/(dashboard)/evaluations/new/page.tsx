import type { Metadata } from "next";
import type { ReactNode } from "react";
import { check, preview, start } from "@/app/_actions/evaluations";
import { queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { StartFields } from "@/components/evaluations/start-fields";
import { StartForm } from "@/components/evaluations/start-form";
import { Link, withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { can } from "@/lib/accounts/access";
import { readQuota } from "@/lib/evaluations/server/quota";
import { deploymentsFor } from "@/lib/gate/deployments/find-deployment";
import { hasEndpoint } from "@/lib/model/endpoints";

export const metadata: Metadata = { title: "Evaluate" };

export default async function NewEvaluationPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { db, actor } = await viewer("author");
  const query = await queryOf(searchParams);
  const curates = can(actor, "curate");
  return (
    <>
      <PageHeader title="Evaluate">
        Each task is solved with and without the skill, in a sandbox, and judged against a rubric that no solver sees.
      </PageHeader>
      {!hasEndpoint() && (
        <Notice tone="warn" title="This server has no model configured">
          Set SKILLGAUGE_MODEL_URL to an OpenAI-compatible endpoint, hosted or local, with SKILLGAUGE_MODEL and, if it
          needs one, SKILLGAUGE_MODEL_KEY; or set SKILLGAUGE_ANTHROPIC_KEY, SKILLGAUGE_OPENAI_KEY or
          SKILLGAUGE_GOOGLE_KEY. Until then only an admin can evaluate, with claude-code or codex. Results from other
          tools need no model: <Link href={withQuery("/upload/evaluations", { skill: query.skill })}>upload them</Link>.
        </Notice>
      )}
      <StartForm check={check} preview={preview} start={start}>
        <StartFields
          query={query}
          model={process.env.SKILLGAUGE_MODEL}
          deployments={curates ? (await deploymentsFor(db, actor)).map(({ name }) => name) : []}
          quota={curates ? null : await readQuota(db)}
          isAdmin={can(actor, "administer")}
        />
      </StartForm>
    </>
  );
}
