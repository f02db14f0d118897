import type { Metadata } from "next";
import type { ReactNode } from "react";
import { queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { Card } from "@/components/ui/card";
import { CopyBlock } from "@/components/ui/copy-block";
import { Notice } from "@/components/ui/notice";
import { RunsUpload } from "@/components/upload/runs-upload";
import { formatNumber } from "@/lib/common/format";
import { rowIdSchema } from "@/lib/common/parse";
import { limit } from "@/lib/common/settings/limits";

export const metadata: Metadata = { title: "Upload runs" };

const EXAMPLE = `id,skill,success,at,totalTokens,model,rating
run-1,acme/pdf-tables,true,2026-12-01T09:30:00Z,5810,my-model,4`;

export default async function UploadRunsPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { actor } = await viewer("report");
  const replacing = rowIdSchema.safeParse((await queryOf(searchParams)).replace).data;
  const most = `${formatNumber(limit("requestRecords"))} records or ${formatNumber(limit("requestBytes") / 2 ** 20)} MiB`;
  return (
    <>
      {actor.role === "author" && <Notice>An author's runs are shown apart until a curator trusts them.</Notice>}
      <Card
        title={replacing ? `A file in place of upload ${replacing}` : "Execution logs"}
        hint="CSV, .xlsx, JSON or JSON Lines. You see how the file is read before anything is stored, and can take it back afterwards."
      >
        <RunsUpload replacing={replacing} />
      </Card>
      <div className="grid gap-5 lg:grid-cols-2">
        <Card title="What a file needs" hint="Only skill and success are required. Names read alike in any spelling.">
          <CopyBlock text={EXAMPLE} label="example" />
        </Card>
        <Card
          title="Larger files, and agents' transcripts"
          hint={`Past ${most}, use the command. It streams a file of any size.`}
        >
          <CopyBlock text="skillgauge ingest runs.jsonl.gz" />
        </Card>
      </div>
    </>
  );
}
