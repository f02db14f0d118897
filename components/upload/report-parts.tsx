import type { ReactNode } from "react";
import { DataTable } from "@/components/ui/data-table";
import { Notice } from "@/components/ui/notice";
import { pageWords } from "@/components/ui/page-words";
import { Stats } from "@/components/ui/stats";
import { Table } from "@/components/ui/table";
import { formatNumber, formatTime } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { FileReport } from "./use-look";
import { fieldLabel } from "./words";

type Props = { report: FileReport };

export function Section({
  title,
  actions,
  children,
}: {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="flex min-w-0 flex-col gap-2">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <h3 className="font-semibold">{title}</h3>
        {actions}
      </div>
      {children}
    </section>
  );
}

export function Counts({ report: { accepted, updated, duplicates, rejected, counting, tasks } }: Props): ReactNode {
  const newTasks = (tasks?.accepted ?? 0) + (tasks?.updated ?? 0);
  const hints = [
    updated > 0 && `${formatNumber(updated)} more filled in`,
    newTasks > 0 && `and ${plural(newTasks, "task")}`,
  ];
  return (
    <Stats
      items={[
        { label: "New rows", value: formatNumber(accepted), hint: hints.filter(Boolean).join(", ") },
        { label: "Already known", value: formatNumber(duplicates) },
        { label: "Refused", value: formatNumber(rejected.length) },
        { label: "Will count today", value: formatNumber(counting) },
      ]}
    />
  );
}

export function Warnings({ report: { warnings, ignoredFields } }: Props): ReactNode {
  const sentences = warnings.map((warning) =>
    typeof warning === "string" ? warning : `${warning.file}: ${warning.message}`,
  );
  if (ignoredFields.length > 0) sentences.unshift(`Ignored columns: ${ignoredFields.join(", ")}.`);
  return (
    sentences.length > 0 && (
      <Notice tone="warn">
        <ul className="flex flex-col gap-1 wrap-anywhere">
          {[...new Set(sentences)].map((sentence) => (
            <li key={sentence}>{pageWords(sentence)}</li>
          ))}
        </ul>
      </Notice>
    )
  );
}

function shown(field: string, value: unknown): string {
  if (value === undefined) return "";
  if (field === "success") return value ? "pass" : "fail";
  if (field === "at") return formatTime(value as string);
  return Array.isArray(value) ? value.join(", ") : String(value);
}

export function FirstRows({ report: { firstRows, fields, dates, newSkills, reading } }: Props): ReactNode {
  if (firstRows.length === 0) return null;
  const hasIds = reading.columns.some(({ field }) => field === "id");
  const used = fields.filter(
    (field) => (field === "id" ? hasIds : field !== "criteria") && firstRows.some((row) => field in row),
  );
  return (
    <Section title="The first rows, as read">
      <div className="overflow-clip rounded-lg border">
        <Table
          label="First rows"
          rows={firstRows.map((record) => ({ record }))}
          columns={used.map((field) => ({
            heading: fieldLabel(field),
            cell: ({ record }) => shown(field, record[field]),
            figure: firstRows.some((row) => typeof row[field] === "number"),
            className: "max-w-64 truncate",
          }))}
        />
      </div>
      <p>
        {dates.first &&
          (dates.first === dates.last
            ? `Dated ${dates.first}, in UTC. `
            : `Dates run from ${dates.first} to ${dates.last}, in UTC. `)}
        {dates.undated > 0 &&
          `${plural(dates.undated, "row has", "rows have")} no date. A new row without one is dated today.`}
      </p>
      {newSkills.length > 0 && (
        <details open={newSkills.length <= 10}>
          <summary>It would create {plural(newSkills.length, "skill")}</summary>
          <p className="mt-1 text-muted wrap-anywhere">{newSkills.join(", ")}</p>
        </details>
      )}
    </Section>
  );
}

function placeOf({ index, line, place, file }: FileReport["rejected"][number]): string {
  // A line alone does not say where, when it holds a whole array.
  const record = index !== undefined && index >= (line ?? 0) && `record ${index + 1}`;
  return [file, place, line && `line ${line}`, record].filter(Boolean).join(", ");
}

function save(csv: string): void {
  const href = URL.createObjectURL(new Blob(["\uFEFF", csv], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: "refused-rows.csv" }).click();
  URL.revokeObjectURL(href);
}

export function Refused({ report: { rejected, refusedCsv } }: Props): ReactNode {
  if (rejected.length === 0) return null;
  const download = refusedCsv && (
    <button type="button" className="button button-small" onClick={() => save(refusedCsv)}>
      Download refused rows
    </button>
  );
  return (
    <Section title="Refused rows" actions={download}>
      <div className="overflow-clip rounded-lg border">
        <DataTable
          name="refused"
          label="Refused rows"
          rows={rejected}
          columns={[
            { heading: "Place", value: placeOf, className: "min-w-20 align-top" },
            {
              heading: "Cause",
              value: ({ field, message }) => `${field ? `${fieldLabel(field)}: ` : ""}${pageWords(message)}`,
              className: "w-3/4 wrap-anywhere",
            },
          ]}
        />
      </div>
    </Section>
  );
}
