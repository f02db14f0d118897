import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { TextField } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import type { SectionName } from "@/lib/attention/today/section";
import type { Line, SectionView } from "@/lib/attention/today/view-today";
import { formatNumber } from "@/lib/common/format";

export const SECTION_WORDS: Record<SectionName, { title: string; hint: string; none: string }> = {
  alerts: { title: "Alerts", hint: "Each opens once, and closes by itself.", none: "No alert to show." },
  mend: {
    title: "Mend first",
    hint: "The most failed runs first, with the agents' reasons.",
    none: "No failed run to show.",
  },
  waiting: {
    title: "Waiting",
    hint: "Disputes, proposed edits, and versions held for review. A feed's approvals are on its own page.",
    none: "Nothing to show.",
  },
  overlaps: {
    title: "Overlapping",
    hint: "Copies, and descriptions that compete for the same tasks.",
    none: "No pair to show.",
  },
  unused: {
    title: "Unused",
    hint: "Installed or listed, with no use reported. The most installed first.",
    none: "None to show. This list starts once some use is reported.",
  },
};

export interface LineActions {
  dismissAction: FormAction;
  retireAction: FormAction;
}

function LineItem({
  line,
  section,
  dismissAction,
  retireAction,
}: { line: Line; section: SectionView } & LineActions): ReactNode {
  const { id, title, path, tag, evidence, action } = line;
  const returns = section.returnsAfterDays
    ? `It returns in ${section.returnsAfterDays} days if it still holds.`
    : undefined;
  return (
    <li className="flex flex-wrap items-start gap-x-4 gap-y-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-72 wrap-anywhere">
        <p className="font-medium">
          {tag && (
            <span className="mr-2">
              <Badge tone={section.name === "alerts" ? "warn" : "neutral"}>{tag}</Badge>
            </span>
          )}
          {path ? <Link href={path}>{title}</Link> : title}
        </p>
        {evidence.map((text) => (
          <p key={text} className="mt-0.5 text-xs text-muted">
            {text}
          </p>
        ))}
      </div>
      {"path" in action ? (
        <Link href={action.path} className="button button-small">
          {action.label}
        </Link>
      ) : (
        <ActionForm
          action={retireAction}
          hidden={{ skill: action.retire }}
          submit={action.label}
          confirm={`Retire ${action.retire}? Agents will no longer get it. You can list it again from its page.`}
          buttonClass="button button-small"
        />
      )}
      <details className="open:basis-full">
        <summary className="w-fit cursor-pointer py-1 text-xs text-muted">Dismiss</summary>
        <ActionForm
          action={dismissAction}
          hidden={{ section: section.name, line: id }}
          submit="Dismiss this line"
          className="mt-1 flex max-w-xl flex-col items-start gap-2"
          buttonClass="button button-small"
        >
          <TextField label="Reason" name="reason" hint={returns} className="w-full" maxLength={500} required />
        </ActionForm>
      </details>
    </li>
  );
}

/** `children` go under the lines. */
export function SectionCard({
  section,
  more,
  children,
  ...actions
}: { section: SectionView; more?: string; children?: ReactNode } & LineActions): ReactNode {
  const { title, hint, none } = SECTION_WORDS[section.name];
  const seeAll = more && section.total > section.lines.length && (
    <Link href={more}>See all {formatNumber(section.total)}</Link>
  );
  return (
    <Card title={title} hint={hint} actions={seeAll} flush>
      {section.lines.length === 0 && (
        <p className="px-4 pb-3.5 text-muted">{section.total > 0 ? "The list ends before this page." : none}</p>
      )}
      <ul className="divide-y not-empty:border-t">
        {section.lines.map((line) => (
          <LineItem key={line.id} line={line} section={section} {...actions} />
        ))}
      </ul>
      {children}
    </Card>
  );
}
