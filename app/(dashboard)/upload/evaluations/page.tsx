import type { Metadata } from "next";
import type { ReactNode } from "react";
import { queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { ImportForm } from "@/components/trials/import-form";
import { Card } from "@/components/ui/card";
import { CopyBlock } from "@/components/ui/copy-block";

export const metadata: Metadata = { title: "Upload evaluations" };

export default async function UploadEvaluationsPage({
  searchParams,
}: {
  searchParams: SearchParams;
}): Promise<ReactNode> {
  await viewer("report");
  const { skill } = await queryOf(searchParams);
  return (
    <>
      <Card
        title="Results and tasks"
        hint="skill-creator's benchmark.json and evals.json, claude plugin eval, Harbor jobs, Tessl scenarios, or trials as JSON Lines or CSV. Importing a file again adds nothing."
      >
        <ImportForm skill={skill} />
      </Card>
      <Card title="From a terminal" hint="For large jobs and for CI.">
        <CopyBlock text="skillgauge eval import PATH --skill OWNER/NAME" />
      </Card>
    </>
  );
}
