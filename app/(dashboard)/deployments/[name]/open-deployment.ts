import type { Metadata } from "next";
import { forbidden } from "next/navigation";
import { orNotFound, segment } from "@/app/_edge/viewer";
import type { Viewer } from "@/lib/accounts/viewer";
import { isAppError } from "@/lib/common/errors";
import { type Deployment, deploymentFor } from "@/lib/gate/deployments/find-deployment";

export interface DeploymentParams {
  params: Promise<{ name: string }>;
}

export function orForbidden<T>(lookup: Promise<T>): Promise<T> {
  return lookup.catch((error: unknown) => {
    if (isAppError(error) && error.kind === "forbidden") forbidden();
    throw error;
  });
}

export async function openDeployment({ db, actor }: Viewer, { params }: DeploymentParams): Promise<Deployment> {
  return orForbidden(orNotFound(deploymentFor(db, actor, segment((await params).name))));
}

export function titled(section: string): (props: DeploymentParams) => Promise<Metadata> {
  return async ({ params }) => ({ title: `${section} of ${segment((await params).name)}` });
}
