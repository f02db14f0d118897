import type { Metadata } from "next";
import type { ReactNode } from "react";
import { queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { ImportForm } from "@/components/trials/import-form";
import { Card } from "@/components/ui/card";
import { CopyBlock } from "@/components/ui/copy-block";
import { rowIdSchema } from "@/lib/common/parse";

export const metadata: Metadata = { title: "Upload evaluations" };

export default async function UploadEvaluationsPage({
  searchParams,
}: {
  searchParams: SearchParams;
}): Promise<ReactNode> {
  await viewer("report");
  const { skill, replace } = await queryOf(searchParams);
  const replacing = rowIdSchema.safeParse(replace).data;
  return (
    <>
      <Card
        title={replacing ? `Files in place of upload ${replacing}` : "Results and tasks"}
        hint="skill-creator's benchmark.json and evals.json, claude plugin eval, Harbor jobs, Tessl scenarios, or trials as CSV, .xlsx or JSON Lines. You see how they are read before anything is stored."
      >
        <ImportForm skill={skill} replacing={replacing} />
      </Card>
      <Card title="From a terminal" hint="For large jobs and for CI.">
        <CopyBlock text="skillgauge eval import PATH --skill OWNER/NAME" />
      </Card>
    </>
  );
}
