import type { ReactNode } from "react";
import { deleteDeploymentAction, renameDeploymentAction } from "@/app/_actions/deployments";
import { queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { DeploymentHeader } from "@/components/deployments/deployment-header";
import { RenameAndDelete } from "@/components/deployments/rename-and-delete";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Link, withQuery } from "@/components/ui/link";
import { Pager } from "@/components/ui/pager";
import { formatTime } from "@/lib/common/format";
import { DEFAULT_DEPLOYMENT } from "@/lib/core/gate/policy";
import { changeInWords } from "@/lib/core/gate/words";
import { policyHistory, REVISIONS_PER_PAGE } from "@/lib/gate/deployments/policy-history";
import { wholeNumber } from "@/lib/gate/deployments/policy-schema";
import { type DeploymentParams, openDeployment, titled } from "../open-deployment";

export const generateMetadata = titled("History");

export default async function HistoryPage(
  props: DeploymentParams & { searchParams: SearchParams },
): Promise<ReactNode> {
  const seen = await viewer("curate");
  const deployment = await openDeployment(seen, props);
  const { name, revision: live } = deployment;
  const offset = wholeNumber(0, 2 ** 31).safeParse((await queryOf(props.searchParams)).offset).data ?? 0;
  const { total, revisions } = await policyHistory(seen.db, seen.actor, name, offset);
  return (
    <>
      <DeploymentHeader deployment={deployment} />
      <Card
        flush
        title="Every policy that it has had"
        hint="Revert first shows what would change. Applying it makes a new revision, so nothing is lost."
        actions={<Link href={withQuery("/curate/audit", { subject: `deployment ${name}` })}>Audit trail</Link>}
      >
        <ol>
          {revisions.map(({ revision, at, actor, reason, changes }) => (
            <li key={revision} className="flex flex-wrap items-start gap-x-4 gap-y-2 border-t px-4 py-3">
              <div className="min-w-0 flex-1 basis-64 wrap-anywhere">
                <p className="font-medium">
                  Revision {revision}
                  {reason && `: ${reason}`}
                </p>
                <ul className="tabular-nums">
                  {changes.map((change) => (
                    <li key={change}>{changeInWords(change)}</li>
                  ))}
                </ul>
                <p className="text-xs text-muted">
                  {formatTime(at)} UTC, by {actor}
                </p>
              </div>
              {revision === live ? (
                <Badge tone="pass">Live</Badge>
              ) : (
                <Link href={withQuery(`/deployments/${name}`, { revert: revision })} className="button button-small">
                  Revert to {revision}…
                </Link>
              )}
            </li>
          ))}
        </ol>
        {total > REVISIONS_PER_PAGE && (
          <Pager
            path={`/deployments/${name}/history`}
            query={{}}
            offset={offset}
            limit={REVISIONS_PER_PAGE}
            total={total}
          />
        )}
      </Card>
      {name !== DEFAULT_DEPLOYMENT && (
        <RenameAndDelete
          deployment={deployment}
          renameAction={renameDeploymentAction}
          deleteAction={deleteDeploymentAction}
        />
      )}
    </>
  );
}
