import type { Metadata } from "next";
import type { ReactNode } from "react";
import { queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { BadAddress } from "@/components/ui/bad-address";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Pager } from "@/components/ui/pager";
import { Table } from "@/components/ui/table";
import { UploadState } from "@/components/upload/upload-state";
import { uploadPath } from "@/components/upload/words";
import { can } from "@/lib/accounts/access";
import { formatNumber, formatTime } from "@/lib/common/format";
import { listUploads, uploadsQuerySchema } from "@/lib/uploads/list-uploads";

export const metadata: Metadata = { title: "Uploads" };

const PATH = "/upload/history";

export default async function UploadsPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { db, actor } = await viewer("report");
  const query = await queryOf(searchParams);
  const parsed = uploadsQuerySchema.safeParse(query);
  if (!parsed.success) return <BadAddress error={parsed.error} path={PATH} />;
  const { total, uploads } = await listUploads(db, actor, parsed.data);
  const curates = can(actor, "curate");
  return (
    <Card
      title={curates ? "Every file of runs or trials" : "Your files of runs or trials"}
      hint="Sent from these pages or by the command. Open one to withdraw or replace it."
      actions={
        curates && (
          <Link href={`${PATH}/period`} className="button button-small">
            Withdraw other runs
          </Link>
        )
      }
      flush
    >
      {total === 0 ? (
        <EmptyState title="No file has been sent yet" command="skillgauge ingest runs.csv" />
      ) : (
        <>
          <Table
            label="Uploads"
            rows={uploads}
            columns={[
              { heading: "No.", cell: (upload) => upload.id, figure: true, className: "w-0 text-muted" },
              {
                heading: "File",
                cell: (upload) => <Link href={uploadPath(upload.id)}>{upload.name}</Link>,
                className: "min-w-40 wrap-anywhere",
              },
              { heading: "State", cell: (upload) => <UploadState upload={upload} /> },
              { heading: "Holds", cell: (upload) => upload.kind },
              { heading: "Added", cell: (upload) => formatNumber(upload.accepted), figure: true },
              { heading: "Known", cell: (upload) => formatNumber(upload.duplicates + upload.updated), figure: true },
              { heading: "Refused", cell: (upload) => formatNumber(upload.refused), figure: true },
              { heading: "Sent by", cell: (upload) => upload.sender, className: "min-w-36" },
              { heading: "When (UTC)", cell: (upload) => formatTime(upload.sentAt), className: "whitespace-nowrap" },
            ]}
          />
          <Pager path={PATH} query={query} offset={parsed.data.offset} limit={parsed.data.limit} total={total} />
        </>
      )}
    </Card>
  );
}
