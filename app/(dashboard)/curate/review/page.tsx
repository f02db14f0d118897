import type { Metadata } from "next";
import type { ReactNode } from "react";
import { acceptReleaseAction, findingAction, reviewAction, waitingListAction } from "@/app/_actions/catalog";
import { viewer } from "@/app/_edge/viewer";
import { OpenDisputes } from "@/components/catalog/open-disputes";
import { ReleasePreviewCard } from "@/components/catalog/release-preview";
import { WaitingVersions } from "@/components/catalog/waiting-versions";
import { previewRelease } from "@/lib/catalog/rerating/evaluator-release";
import { openDisputes, waitingVersions } from "@/lib/catalog/views/review-queue";

export const metadata: Metadata = { title: "Review queue" };

export default async function ReviewPage(): Promise<ReactNode> {
  const { db, actor } = await viewer("curate");
  return (
    <>
      <ReleasePreviewCard acceptReleaseAction={acceptReleaseAction} preview={await previewRelease(db, actor)} />
      <WaitingVersions
        reviewAction={reviewAction}
        listAction={waitingListAction}
        first={await waitingVersions(db, actor)}
      />
      <OpenDisputes findingAction={findingAction} disputes={await openDisputes(db, actor)} />
    </>
  );
}
