import type { ReactNode } from "react";
import { NavLinks } from "@/components/shell/nav-links";
import { Link, withQuery } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { DEFAULT_DEPLOYMENT } from "@/lib/core/gate/policy";
import type { Deployment } from "@/lib/gate/deployments/find-deployment";

const SECTIONS = {
  "": "Policy",
  "/gaps": "Gap monitor",
  "/feed": "Install feed",
  "/rollouts": "Rollouts",
  "/history": "History",
};

export function DeploymentHeader({ deployment: { name, revision, policy } }: { deployment: Deployment }): ReactNode {
  return (
    <div className="flex flex-col gap-2">
      <PageHeader
        title={name}
        actions={
          <div className="flex flex-wrap gap-2">
            {name !== DEFAULT_DEPLOYMENT && (
              <Link href={`/deployments/${name}/history#rename`} className="button">
                Rename or delete
              </Link>
            )}
            <Link href={withQuery("/playground", { deployment: name })} className="button">
              Try a task
            </Link>
          </div>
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
