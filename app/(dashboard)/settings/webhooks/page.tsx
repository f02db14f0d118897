import type { Metadata } from "next";
import type { ReactNode } from "react";
import { addWebhookAction, removeWebhookAction, testWebhookAction } from "@/app/_actions/webhooks";
import { viewer } from "@/app/_edge/viewer";
import { ActionForm } from "@/components/ui/action-form";
import { Badge, type Tone } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { SelectField, TextField } from "@/components/ui/field";
import type { Delivery } from "@/lib/alerts/schemas";
import { LOG_LENGTH, listWebhooks } from "@/lib/alerts/webhooks/manage";
import { formatNumber, formatTime } from "@/lib/common/format";

export const metadata: Metadata = { title: "Webhooks" };

const FORMATS = { json: "Signed JSON", slack: "Slack" };
const STATES: Record<Delivery["state"], [label: string, tone: Tone]> = {
  delivered: ["Delivered", "pass"],
  waiting: ["Waiting", "warn"],
  given_up: ["Not delivered", "fail"],
};

export default async function WebhooksPage(): Promise<ReactNode> {
  const { db, actor } = await viewer("administer");
  const { webhooks, deliveries } = await listWebhooks(db, actor);
  return (
    <>
      <Card title="Add a webhook" hint="It is told when an alert opens and when it closes. Redirects are not followed.">
        <ActionForm action={addWebhookAction} submit="Add webhook" className="flex flex-wrap items-end gap-3">
          <TextField label="Address" name="url" placeholder="https://" className="flex-3 basis-64" required />
          <SelectField label="Format" name="format" options={Object.entries(FORMATS)} className="flex-1 basis-32" />
        </ActionForm>
      </Card>
      <Card title="Webhooks" hint="Only the host is shown, since the rest of an address is often its password." flush>
        {webhooks.length === 0 && <EmptyState title="No webhook yet" />}
        <ul className="divide-y">
          {webhooks.map(({ id, host, format, createdAt }) => (
            <li key={id} className="flex flex-wrap items-start gap-2 px-4 py-3">
              <div className="min-w-0 flex-1 basis-56">
                <p className="font-medium wrap-anywhere">{host}</p>
                <p className="text-xs text-muted">
                  Webhook {id} · {FORMATS[format]} · added {formatTime(createdAt)} UTC
                </p>
              </div>
              <ActionForm
                action={testWebhookAction}
                hidden={{ id }}
                submit="Send a test"
                buttonClass="button button-small"
              />
              <ActionForm
                action={removeWebhookAction}
                hidden={{ id }}
                submit="Remove"
                confirm="Its log and its unsent messages go with it."
                buttonClass="button button-small"
              />
            </li>
          ))}
        </ul>
      </Card>
      {deliveries.length > 0 && (
        <Card title="Log" hint={`The latest ${formatNumber(LOG_LENGTH)} messages at most.`} flush>
          <DataTable
            name="deliveries"
            label="Deliveries"
            rows={deliveries}
            columns={[
              { heading: "Made (UTC)", value: (row) => formatTime(row.createdAt), className: "whitespace-nowrap" },
              { heading: "Webhook", value: (row) => row.webhook },
              { heading: "Event", value: (row) => row.event },
              { heading: "About", value: (row) => row.summary, className: "min-w-64" },
              {
                heading: "State",
                value: (row) => STATES[row.state][0],
                cell: (row) => <Badge tone={STATES[row.state][1]}>{STATES[row.state][0]}</Badge>,
              },
              { heading: "Attempts", value: (row) => row.attempts },
              { heading: "Last answer", value: (row) => row.outcome ?? "", className: "min-w-40" },
              { heading: "Next (UTC)", value: (row) => formatTime(row.nextAt), className: "whitespace-nowrap" },
            ]}
          />
        </Card>
      )}
    </>
  );
}
