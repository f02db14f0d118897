import type { Metadata } from "next";
import type { ReactNode } from "react";
import { withdrawUploadAction } from "@/app/_actions/uploads";
import { orNotFound, queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { ActionForm } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { Link, withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { UploadDetails } from "@/components/upload/upload-details";
import { WithdrawalPreview } from "@/components/upload/withdrawal-preview";
import { uploadPath } from "@/components/upload/words";
import { formatTime } from "@/lib/common/format";
import { listingOf } from "@/lib/uploads/list-uploads";
import { requireUpload } from "@/lib/uploads/upload";
import { withdrawUpload } from "@/lib/uploads/withdraw";

export const metadata: Metadata = { title: "An upload" };

interface Props {
  params: Promise<{ id: string }>;
  searchParams: SearchParams;
}

export default async function UploadPage({ params, searchParams }: Props): Promise<ReactNode> {
  const { db, actor } = await viewer("report");
  const upload = listingOf(await orNotFound(requireUpload(db, actor, (await params).id)));
  const { id, kind, state, withdrawnAt, withdrawnBy, replacedBy } = upload;
  // Only on request: a preview does all the work of a withdrawal.
  const preview =
    !withdrawnAt && (await queryOf(searchParams)).withdraw ? await withdrawUpload(db, actor, id, { look: true }) : null;
  return (
    <>
      {withdrawnAt && (
        <Notice title={`${replacedBy ? "Replaced" : "Withdrawn"} by ${withdrawnBy} on ${formatTime(withdrawnAt)} UTC`}>
          The figures are as if it had never come.{" "}
          {replacedBy ? (
            <Link href={uploadPath(replacedBy)}>Upload {replacedBy} took its place.</Link>
          ) : (
            "To bring it back, send the file again."
          )}
        </Notice>
      )}
      {state === "partial" && (
        <Notice tone="warn" title="The end of this file has not come">
          It is still being sent, or was cut off. The rows that came are stored. Run the same command again to finish
          it, or withdraw it.
        </Notice>
      )}
      <UploadDetails upload={upload} />
      {preview && (
        <Card title="If you withdraw it">
          <div className="flex flex-col gap-3">
            <WithdrawalPreview
              preview={preview}
              unit={kind.slice(0, -1)}
              keptBecause="another upload or a live report brought them too"
            />
            <div className="flex flex-wrap items-start gap-3">
              <ActionForm
                action={withdrawUploadAction}
                hidden={{ id }}
                submit="Withdraw this upload"
                buttonClass="button button-danger"
              />
              <Link href={uploadPath(id)} className="button">
                Keep it
              </Link>
            </div>
          </div>
        </Card>
      )}
      {!withdrawnAt && !preview && (
        <div className="flex flex-wrap gap-3">
          <Link href={withQuery(uploadPath(id), { withdraw: true })} className="button">
            Withdraw…
          </Link>
          <Link
            href={withQuery(kind === "runs" ? "/upload" : "/upload/evaluations", { replace: id })}
            className="button"
          >
            Replace with another file…
          </Link>
        </div>
      )}
    </>
  );
}
