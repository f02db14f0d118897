import type { Metadata } from "next";
import type { ReactNode } from "react";
import { queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { AnswerRates } from "@/components/connect/answer-rates";
import { OwnMachines } from "@/components/connect/own-machines";
import { SteadyLine } from "@/components/connect/steady-line";
import { WatchForRuns } from "@/components/connect/watch-for-runs";
import { Card } from "@/components/ui/card";
import { Link, withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import { can } from "@/lib/accounts/access";
import { guides } from "@/lib/agents/connect/guides";
import { connectionStatus } from "@/lib/agents/connection-status";
import { KEY_PLACEHOLDER } from "@/lib/agents/settings/snippets";
import { UNNAMED_ADVICE } from "@/lib/agents/telemetry/events";
import { plural } from "@/lib/common/text";
import { newConnectCode } from "@/lib/machines/connect-code";

export const metadata: Metadata = { title: "Connect" };

export default async function ConnectPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { db, actor, origin } = await viewer("read");
  const { agent } = await queryOf(searchParams);
  const status = await connectionStatus(db, actor);
  const code = await newConnectCode(db, actor);
  const all = guides(origin, code);
  const guide = all.find(({ id }) => id === agent) ?? all[0];
  return (
    <>
      <PageHeader title="Connect an agent">
        Scores come from the agents that you already use. This instance has{" "}
        <Link href="/?sort=results">{plural(status.counted, "counted run")}</Link> from the last 90 days.
      </PageHeader>
      {actor.role === "visitor" ? (
        <Notice>
          <Link href="/sign-in?next=/connect">Sign in</Link> for a line that gets its own key, and to see whether your
          machine's runs count.
        </Notice>
      ) : (
        <WatchForRuns />
      )}
      <OwnMachines machines={status.machines} />
      {status.unnamedSkills && (
        <Notice tone="warn" title="Telemetry is arriving without skill names">
          {UNNAMED_ADVICE}
        </Notice>
      )}
      <Tabs
        label="Agent"
        tabs={all.map(({ id, label }) => ({
          label,
          href: withQuery("/connect", { agent: id }),
          current: id === guide.id,
        }))}
      />
      {guide.steps.map(({ title, hint, text }) => (
        // A new machine has spent the code, so the line is then made again.
        <Card key={`${guide.id} ${title} ${status.machines[0]?.connectedAt}`} title={title} hint={hint}>
          <SteadyLine text={text} label={`the text for “${title}”`} />
          {text.includes(KEY_PLACEHOLDER) && (
            <p className="mt-2 text-xs text-muted">
              For <code>{KEY_PLACEHOLDER}</code>, put a reporter key
              {can(actor, "member") ? (
                <>
                  {" "}
                  from <Link href="/settings/keys">your keys</Link>
                </>
              ) : (
                ", which a curator can make"
              )}
              .
            </p>
          )}
        </Card>
      ))}
      {status.answerRates.length > 0 && <AnswerRates rates={status.answerRates} />}
    </>
  );
}
