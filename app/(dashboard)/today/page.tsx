import type { Metadata } from "next";
import type { ReactNode } from "react";
import { retireAction } from "@/app/_actions/names";
import { dismissAction, restoreAction } from "@/app/_actions/today";
import { queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { FirstSteps } from "@/components/today/first-steps";
import { ClosedAlertsCard, DismissedCard } from "@/components/today/put-away";
import { SECTION_WORDS, SectionCard } from "@/components/today/section-card";
import { BadAddress } from "@/components/ui/bad-address";
import { withQuery } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { Tabs } from "@/components/ui/tabs";
import { can } from "@/lib/accounts/access";
import { listAlerts } from "@/lib/alerts/read-alerts";
import { listDismissals } from "@/lib/attention/today/dismissals";
import { firstSteps } from "@/lib/attention/today/first-steps";
import { SECTION_NAMES } from "@/lib/attention/today/section";
import { todayQuerySchema, viewToday } from "@/lib/attention/today/view-today";

export const metadata: Metadata = { title: "Today" };

const PATH = "/today";
const LINES_AT_A_GLANCE = 5;
const LINES_PER_PAGE = 25;
const ACTIONS = { dismissAction, retireAction };
const TABS: [section: string | undefined, label: string][] = [
  [undefined, "At a glance"],
  ...SECTION_NAMES.map((name): [string, string] => [name, SECTION_WORDS[name].title]),
  ["dismissed", "Dismissed"],
  ["closed", "Closed alerts"],
];

export default async function TodayPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { db, actor } = await viewer("author");
  const query = await queryOf(searchParams);
  const parsed = todayQuerySchema.safeParse(query);
  if (!parsed.success) return <BadAddress error={parsed.error} path={PATH} />;
  const { section, offset } = parsed.data;
  const page = { limit: LINES_PER_PAGE, offset };
  const pager = (total: number): ReactNode => total > 0 && <Pager path={PATH} query={query} {...page} total={total} />;

  async function content(): Promise<ReactNode> {
    if (section === "dismissed") {
      const { total, rows } = await listDismissals(db, actor, page);
      return (
        <DismissedCard rows={rows} restoreAction={restoreAction}>
          {pager(total)}
        </DismissedCard>
      );
    }
    if (section === "closed") {
      const { total, alerts } = await listAlerts(db, actor, { state: "closed", ...page });
      return <ClosedAlertsCard alerts={alerts}>{pager(total)}</ClosedAlertsCard>;
    }
    if (section) {
      return (await viewToday(db, actor, page, [section])).map((view) => (
        <SectionCard key={view.name} section={view} {...ACTIONS}>
          {pager(view.total)}
        </SectionCard>
      ));
    }
    const [steps, views] = await Promise.all([
      firstSteps(db, actor),
      viewToday(db, actor, { limit: LINES_AT_A_GLANCE }),
    ]);
    return (
      <>
        {steps.length > 0 && <FirstSteps steps={steps} />}
        {views
          .filter(({ total }) => total > 0 || steps.length === 0)
          .map((view) => (
            <SectionCard key={view.name} section={view} more={withQuery(PATH, { section: view.name })} {...ACTIONS} />
          ))}
      </>
    );
  }

  const own =
    actor.owners.length > 0
      ? `What needs attention in ${actor.owners.join(", ")}.`
      : "You own no namespace yet. A curator can grant you one.";
  return (
    <>
      <PageHeader title="Today">{can(actor, "curate") ? "What needs attention in the library." : own}</PageHeader>
      <Tabs
        label="Today"
        tabs={TABS.map(([name, label]) => ({
          href: withQuery(PATH, { section: name }),
          label,
          current: name === section,
        }))}
      />
      {await content()}
    </>
  );
}
