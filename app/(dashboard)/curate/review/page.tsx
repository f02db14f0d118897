import type { Metadata } from "next";
import type { ReactNode } from "react";
import { acceptReleaseAction, findingAction, reviewAction } from "@/app/_actions/catalog";
import { queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { OpenDisputes } from "@/components/catalog/open-disputes";
import { ReleasePreviewCard } from "@/components/catalog/release-preview";
import { WaitingVersions } from "@/components/catalog/waiting-versions";
import { previewRelease } from "@/lib/catalog/rerating/evaluator-release";
import { openDisputes, waitingVersions } from "@/lib/catalog/views/review-queue";
import { rowIdSchema } from "@/lib/common/parse";

export const metadata: Metadata = { title: "Review queue" };

export default async function ReviewPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { db, actor } = await viewer("curate");
  const offset = rowIdSchema.safeParse((await queryOf(searchParams)).offset).data ?? 0;
  return (
    <>
      <ReleasePreviewCard acceptReleaseAction={acceptReleaseAction} preview={await previewRelease(db, actor)} />
      <WaitingVersions reviewAction={reviewAction} {...(await waitingVersions(db, actor, offset))} offset={offset} />
      <OpenDisputes findingAction={findingAction} disputes={await openDisputes(db, actor)} />
    </>
  );
}
