import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import type { Alert } from "@/lib/alerts/schemas";
import type { Dismissal } from "@/lib/attention/today/dismissals";
import { formatTime } from "@/lib/common/format";

export function DismissedCard({
  rows,
  restoreAction,
  children,
}: {
  rows: Dismissal[];
  restoreAction: FormAction;
  children: ReactNode;
}): ReactNode {
  return (
    <Card title="Dismissed" hint="Curators share one list. What an author dismisses is not hidden from them." flush>
      {rows.length === 0 && <p className="px-4 pb-3.5 text-muted">No dismissed line to show.</p>}
      <ul className="divide-y not-empty:border-t">
        {rows.map(({ line, title, reason, by, at, until }) => (
          <li key={line} className="flex flex-wrap items-start gap-x-4 gap-y-2 px-4 py-3">
            <div className="min-w-0 flex-1 basis-72 wrap-anywhere">
              <p>{title}</p>
              <p className="mt-0.5 text-xs text-muted">
                “{reason}” · {by}, {formatTime(at)} UTC{until && ` · until ${formatTime(until)} UTC`}
              </p>
            </div>
            <ActionForm
              action={restoreAction}
              hidden={{ line }}
              submit="Bring back"
              buttonClass="button button-small"
            />
          </li>
        ))}
      </ul>
      {children}
    </Card>
  );
}

export function ClosedAlertsCard({ alerts, children }: { alerts: Alert[]; children: ReactNode }): ReactNode {
  return (
    <Card title="Closed alerts" hint="The latest to open come first." flush>
      {alerts.length === 0 && <p className="px-4 pb-3.5 text-muted">No closed alert to show.</p>}
      <ul className="divide-y not-empty:border-t">
        {alerts.map(({ id, summary, path, openedAt, closedAt, closedBecause }) => (
          <li key={id} className="px-4 py-3 wrap-anywhere">
            <p>
              {summary} <Link href={path}>See it</Link>
            </p>
            <p className="mt-0.5 text-xs text-muted">
              Open from {formatTime(openedAt)} to {formatTime(closedAt)} UTC. {closedBecause}
            </p>
          </li>
        ))}
      </ul>
      {children}
    </Card>
  );
}
