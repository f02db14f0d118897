import type { ReactNode } from "react";
import { NavLinks } from "@/components/shell/nav-links";
import { Link, withQuery } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import type { Deployment } from "@/lib/gate/deployments/find-deployment";

const SECTIONS = { "": "Policy", "/gaps": "Gap monitor", "/feed": "Install feed", "/history": "History and name" };

export function DeploymentHeader({ deployment: { name, revision, policy } }: { deployment: Deployment }): ReactNode {
  return (
    <div className="flex flex-col gap-2">
      <PageHeader
        title={name}
        actions={
          <Link href={withQuery("/playground", { deployment: name })} className="button">
            Try a task
          </Link>
        }
      >
        Live at min quality {policy.minQuality}, top {policy.topK}, revision {revision}
      </PageHeader>
      <NavLinks
        label="Deployment"
        links={Object.entries(SECTIONS).map(([path, label]) => ({ href: `/deployments/${name}${path}`, label }))}
      />
    </div>
  );
}
