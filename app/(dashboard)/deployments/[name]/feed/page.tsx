import type { ReactNode } from "react";
import { approveAction, feedListAction, settingsAction } from "@/app/_actions/deployments";
import { viewer } from "@/app/_edge/viewer";
import { DeploymentHeader } from "@/components/deployments/deployment-header";
import { AwaitingCard } from "@/components/deployments/feed/awaiting-card";
import { ClashesCard, ListedCard } from "@/components/deployments/feed/listed-card";
import { ListingCard } from "@/components/deployments/listing-card";
import { ActionForm } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { CopyBlock } from "@/components/ui/copy-block";
import { Link } from "@/components/ui/link";
import { Stats } from "@/components/ui/stats";
import { formatNumber } from "@/lib/common/format";
import { feedList } from "@/lib/gate/feed/feed-list";
import { reviewFeed } from "@/lib/gate/feed/review-feed";
import { type DeploymentParams, openDeployment, titled } from "../open-deployment";

export const generateMetadata = titled("Install feed");

export default async function FeedPage(props: DeploymentParams): Promise<ReactNode> {
  const seen = await viewer("curate");
  const { db, actor, origin } = seen;
  const deployment = await openDeployment(seen, props);
  const { name, policy } = deployment;
  const feed = await reviewFeed(db, actor, name);
  const { path, listed, awaiting, clashes, withoutFiles } = feed;
  const shared = { name, listAction: feedListAction };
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
        <CopyBlock text={`skillgauge connect claude --deployment ${name}`} />
        <p className="my-2 text-muted">
          That keeps a <Link href="/connect">connected machine</Link> in step. The <code>skills</code> installer copies
          the feed once, and removes nothing; its newest release does not run on Node 20, so there, write{" "}
          <code>skills@1.5</code>.
        </p>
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
      <ListingCard listing={feed.listing} which="in this feed" />
      {awaiting.length > 0 && (
        <AwaitingCard {...shared} approveAction={approveAction} first={await feedList(db, feed, "awaiting")} />
      )}
      {clashes.length > 0 && <ClashesCard {...shared} first={await feedList(db, feed, "clashes")} />}
      <ListedCard {...shared} first={await feedList(db, feed, "listed")} isAwaiting={awaiting.length > 0} />
    </>
  );
}
