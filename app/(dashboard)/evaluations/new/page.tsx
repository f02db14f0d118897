import type { Metadata } from "next";
import type { ReactNode } from "react";
import { check, preview, start } from "@/app/_actions/evaluations";
import { queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { startPath } from "@/components/evaluations/paths";
import { StartFields } from "@/components/evaluations/start-fields";
import { StartForm } from "@/components/evaluations/start-form";
import { Link, withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { EVALUATION_KINDS } from "@/db/schema/evaluations";
import { can } from "@/lib/accounts/access";
import { TARGETS } from "@/lib/evaluations/improve/schemas";
import { readQuota } from "@/lib/evaluations/server/quota";
import { deploymentsFor } from "@/lib/gate/deployments/find-deployment";
import { hasEndpoint } from "@/lib/model/endpoints";

export const metadata: Metadata = { title: "Evaluate" };

const HEADINGS = {
  delta: {
    title: "Evaluate",
    about:
      "Each task is solved with and without the skill, in a sandbox, and judged against a rubric that no solver sees.",
  },
  triggers: {
    title: "Test triggers",
    about:
      "Each prompt goes to an agent that has a deployment's skills installed. The run ends as soon as it has chosen.",
  },
  improvement: {
    title: "Improve",
    about:
      "A model proposes small edits to SKILL.md from what went wrong. The best is tested once, against the present version, on cases that were kept from it. Nothing changes until a person accepts it.",
  },
};

export default async function NewEvaluationPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { db, actor } = await viewer("author");
  const query = await queryOf(searchParams);
  const kind = EVALUATION_KINDS.find((each) => each === query.kind) ?? "delta";
  const target = kind === "improvement" ? (TARGETS.find((each) => each === query.target) ?? "instructions") : undefined;
  const other = target && TARGETS.find((each) => each !== target);
  const curates = can(actor, "curate");
  return (
    <>
      <PageHeader
        title={target ? `Improve the ${target}` : HEADINGS[kind].title}
        actions={
          other && (
            <Link className="button" href={startPath(kind, query.skill, other)}>
              Improve the {other} instead
            </Link>
          )
        }
      >
        {HEADINGS[kind].about}
      </PageHeader>
      {!hasEndpoint() && (
        <Notice tone="warn" title="This server has no model configured">
          Set SKILLGAUGE_MODEL_URL to an OpenAI-compatible endpoint, hosted or local, with SKILLGAUGE_MODEL and, if it
          needs one, SKILLGAUGE_MODEL_KEY; or set SKILLGAUGE_ANTHROPIC_KEY, SKILLGAUGE_OPENAI_KEY or
          SKILLGAUGE_GOOGLE_KEY. Until then only an admin can evaluate, with claude-code or codex. Results from other
          tools need no model: <Link href={withQuery("/upload/evaluations", { skill: query.skill })}>upload them</Link>.
        </Notice>
      )}
      <StartForm key={`${kind} ${target}`} check={check} preview={preview} start={start}>
        <StartFields
          kind={kind}
          target={target}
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
