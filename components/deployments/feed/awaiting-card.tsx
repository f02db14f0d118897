import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { Scroller } from "@/components/ui/table";
import { formatNumber } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { Packaged } from "@/lib/gate/feed/packaged";
import { SkillLink } from "../skill-link";

export function AwaitingCard({
  name,
  shown,
  total,
  approveAction,
}: {
  name: string;
  shown: Packaged[];
  total: number;
  approveAction: FormAction;
}): ReactNode {
  const all = (
    <ActionForm
      action={approveAction}
      hidden={{ name, shown: shown.map(({ versionId }) => versionId).join() }}
      submit={total > shown.length ? `Approve the ${shown.length} shown` : `Approve all ${total}`}
      confirm={`Approve ${plural(shown.length, "version")} for every deployment?`}
      buttonClass="button"
    />
  );
  return (
    <Card
      title="Awaiting approval"
      hint="A composite alone is no licence to install. An approval is of one version, and holds in every deployment."
      actions={all}
    >
      <ActionForm action={approveAction} hidden={{ name }} submit="Approve those ticked">
        <Scroller label="Versions awaiting approval" className="max-h-96 rounded-md border">
          <ul className="divide-y">
            {shown.map(({ id, versionId, version, description }) => (
              <li key={versionId} className="flex items-start gap-3 px-3 py-2">
                <input
                  type="checkbox"
                  name="versionId"
                  value={versionId}
                  aria-label={id}
                  className="mt-0.5 size-4 shrink-0"
                />
                <div className="min-w-0">
                  <SkillLink id={id} tab="files" digest={version} />{" "}
                  <code className="text-xs text-muted">{version.slice(0, 8)}</code>
                  <p className="truncate text-xs text-muted">{description.slice(0, 300)}</p>
                </div>
              </li>
            ))}
            {total > shown.length && (
              <li className="px-3 py-2 text-xs text-muted">And {formatNumber(total - shown.length)} more.</li>
            )}
          </ul>
        </Scroller>
      </ActionForm>
    </Card>
  );
}
