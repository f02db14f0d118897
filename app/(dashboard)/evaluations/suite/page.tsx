import type { Metadata } from "next";
import { forbidden } from "next/navigation";
import type { ReactNode } from "react";
import { accept, reject } from "@/app/_actions/evaluations";
import { orNotFound, queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { SuiteEditor } from "@/components/evaluations/suite-editor";
import { SuiteReview } from "@/components/evaluations/suite-review";
import { Link, withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { can } from "@/lib/accounts/access";
import { skillPath } from "@/lib/common/skill-id";
import { acceptedSuite, keptSuite } from "@/lib/evaluations/server/suites";
import { MOST_TASKS } from "@/lib/evaluations/settings";
import { requireSkill } from "@/lib/skills/find-skill";
import { listTasks } from "@/lib/trials/list-tasks";

export const metadata: Metadata = { title: "Suite" };

export default async function SuitePage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { db, actor } = await viewer("author");
  const { id: skillId, slug, owner } = await orNotFound(requireSkill(db, (await queryOf(searchParams)).skill ?? ""));
  if (!can(actor, "author", owner)) forbidden();
  const suite = await keptSuite(db, skillId);
  const trusted = suite?.tasks ?? (await listTasks(db, { skillId }));
  const tasks = trusted.length > 0 ? trusted : await listTasks(db, { skillId, untrusted: true });
  const run = suite && (
    <Link className="button button-primary" href={withQuery("/evaluations/new", { skill: slug, source: "suite" })}>
      Evaluate with it
    </Link>
  );
  return (
    <>
      <PageHeader title="Suite" actions={run}>
        The tasks that every later version of{" "}
        <Link href={withQuery(skillPath(slug), { tab: "evaluation" })}>{slug}</Link> is tested on.
      </PageHeader>
      {!suite && (
        <Notice>
          No suite is kept yet.{tasks.length > 0 && " These are the tasks on file: save them to keep them."}
        </Notice>
      )}
      {suite?.acceptedBy && (
        <Notice tone="neutral">
          Saved by {suite.savedBy}. Accepted: {suite.acceptedBy}.
        </Notice>
      )}
      {suite && !suite.acceptedBy && (
        <SuiteReview
          skill={slug}
          suite={suite}
          accepted={await acceptedSuite(db, skillId)}
          decide={can(actor, "curate") ? { accept, reject } : undefined}
        />
      )}
      <SuiteEditor
        url={`/api/v1${skillPath(slug)}/suite`}
        stored={{ id: suite?.id ?? null, tasks: tasks.slice(0, MOST_TASKS) }}
      />
    </>
  );
}
