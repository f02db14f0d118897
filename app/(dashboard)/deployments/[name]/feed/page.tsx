import type { ReactNode } from "react";
import { approveAction, settingsAction } from "@/app/_actions/deployments";
import { queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { DeploymentHeader } from "@/components/deployments/deployment-header";
import { AwaitingCard } from "@/components/deployments/feed/awaiting-card";
import { ClashesCard, ListedCard } from "@/components/deployments/feed/listed-card";
import { ActionForm } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { CopyBlock } from "@/components/ui/copy-block";
import { Pager } from "@/components/ui/pager";
import { Stats } from "@/components/ui/stats";
import { formatNumber } from "@/lib/common/format";
import { wholeNumber } from "@/lib/gate/deployments/policy-schema";
import { packaged } from "@/lib/gate/feed/packaged";
import { reviewFeed } from "@/lib/gate/feed/review-feed";
import { type DeploymentParams, openDeployment, titled } from "../open-deployment";

export const generateMetadata = titled("Install feed");

const PER_PAGE = 50;

export default async function FeedPage(props: DeploymentParams & { searchParams: SearchParams }): Promise<ReactNode> {
  const seen = await viewer("curate");
  const { db, actor, origin } = seen;
  const deployment = await openDeployment(seen, props);
  const { name, policy } = deployment;
  const offset = wholeNumber(0, 2 ** 31).safeParse((await queryOf(props.searchParams)).offset).data ?? 0;
  const { path, listed, awaiting, clashes, withoutFiles } = await reviewFeed(db, actor, name);
  const isSecret = path !== `/d/${name}`;
  const what =
    policy.feed === "approved"
      ? "that the policy admits and a curator has approved"
      : "that the policy admits, approved or not";
  return (
    <>
      <DeploymentHeader deployment={deployment} />
      <Card
        title="Install from this feed"
        hint={`It lists the versions ${what}.${isSecret ? " This instance is private, so treat the address as a password." : ""}`}
        actions={
          isSecret && (
            <ActionForm
              action={settingsAction}
              hidden={{ name, newFeedAddress: "true" }}
              submit="Replace the address"
              confirm="The present address will stop working."
              buttonClass="button button-small"
            />
          )
        }
      >
        <CopyBlock text={`npx skills add ${origin}${path}`} />
      </Card>
      <Stats
        items={[
          { label: "In the feed", value: formatNumber(listed.length) },
          { label: "Awaiting approval", value: formatNumber(awaiting.length) },
          { label: "Name clashes", value: formatNumber(clashes.length) },
          { label: "Without files", value: formatNumber(withoutFiles), hint: "catalog entries; nothing to install" },
        ]}
      />
      {awaiting.length > 0 && (
        <AwaitingCard
          approveAction={approveAction}
          name={name}
          total={awaiting.length}
          shown={await packaged(db, awaiting.slice(0, PER_PAGE))}
        />
      )}
      {clashes.length > 0 && <ClashesCard clashes={clashes.slice(0, PER_PAGE)} total={clashes.length} />}
      <ListedCard
        entries={await packaged(db, listed.slice(offset, offset + PER_PAGE))}
        isAwaiting={awaiting.length > 0}
      >
        {listed.length > PER_PAGE && (
          <Pager path={`/deployments/${name}/feed`} query={{}} offset={offset} limit={PER_PAGE} total={listed.length} />
        )}
      </ListedCard>
    </>
  );
}
