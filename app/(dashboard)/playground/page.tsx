import type { Metadata } from "next";
import type { ReactNode } from "react";
import { tryTaskAction } from "@/app/_actions/playground";
import { queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { Playground } from "@/components/deployments/playground";
import { PageHeader } from "@/components/ui/page-header";
import { pageWords } from "@/components/ui/page-words";
import { can } from "@/lib/accounts/access";
import { isAppError } from "@/lib/common/errors";
import { deploymentFor, deploymentsFor } from "@/lib/gate/deployments/find-deployment";
import { tryTask } from "@/lib/gate/retrieval/try-task";

export const metadata: Metadata = { title: "Playground" };

export default async function PlaygroundPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { db, actor } = await viewer("read");
  const { task = "", deployment, minQuality } = await queryOf(searchParams);
  const own = await deploymentFor(db, actor);
  const deployments = can(actor, "report") ? await deploymentsFor(db, actor) : [own];
  const call = { task, deployment: deployment ?? own.name, minQuality };
  const first = task
    ? await tryTask(db, actor, call).catch((error: unknown) => {
        if (isAppError(error)) return pageWords(error.message, String(error.extra.field));
        throw error;
      })
    : null;
  return (
    <>
      <PageHeader title="Playground">Type a task and see what an agent would get. Nothing here is recorded.</PageHeader>
      <Playground
        tryTaskAction={tryTaskAction}
        call={call}
        first={first}
        deployments={deployments.map(({ name, policy }) => ({ name, minQuality: policy.minQuality }))}
      />
    </>
  );
}
