import type { Metadata } from "next";
import type { ReactNode } from "react";
import { viewer } from "@/app/_edge/viewer";
import { SkillUpload } from "@/components/catalog/skill-upload";
import { Card } from "@/components/ui/card";
import { CopyBlock } from "@/components/ui/copy-block";
import { Notice } from "@/components/ui/notice";
import { pageWords } from "@/components/ui/page-words";
import { can } from "@/lib/accounts/access";
import { describeLimit } from "@/lib/common/settings/limits";

export const metadata: Metadata = { title: "Upload skills" };

export default async function UploadSkillsPage(): Promise<ReactNode> {
  const { actor } = await viewer("author");
  const owners = can(actor, "curate") ? null : actor.owners;
  return (
    <>
      {owners?.length === 0 && <Notice tone="warn">You have no namespace yet. Ask a curator to grant you one.</Notice>}
      <Card
        title="Import skills"
        hint="Each is rated as it arrives. The same files again change nothing; changed files make a new version."
      >
        <SkillUpload owners={owners} />
      </Card>
      <Card
        title="From a terminal"
        hint={`For git repositories, scheduled syncs and anything over ${pageWords(describeLimit("requestBytes", "bytes"))}.`}
      >
        <CopyBlock text="skillgauge import https://github.com/OWNER/REPOSITORY --sync" />
      </Card>
    </>
  );
}
