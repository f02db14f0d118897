import type { ReactNode } from "react";
import { SelectField } from "@/components/ui/field";
import type { Report } from "@/lib/uploads/schemas";
import type { Settings } from "./use-look";
import { fieldLabel } from "./words";

const ORDERS = { dmy: "Day first", mdy: "Month first" };
const MARKS = { point: "Point: 1,234.5", comma: "Comma: 1.234,5" };

interface Props {
  report: Report;
  settings: Settings;
  change(settings: Settings): void;
}

/** How the file is read: each column's field, and the conventions. All of it can be changed. */
export function ReadingFields({ report: { reading, fields, sheets }, settings, change }: Props): ReactNode {
  if (reading.columns.length === 0) return <p className="text-muted">Read as {reading.format}.</p>;
  const choices = [["", "Ignored"] as const, ...fields.map((field) => [field, fieldLabel(field)] as const)];
  const remap = (name: string, field: string): void => {
    // A field has one column, but for a date and its time of day.
    const displaced = reading.columns.filter((column) => column.field === field && settings.map?.[column.name] !== "");
    const others = displaced.map((column) => [column.name, field === "at" ? field : ""]);
    change({ map: { ...settings.map, ...Object.fromEntries(others), [name]: field } });
  };
  const found = (label?: string | false): readonly [string, string] => [
    "",
    label ? `From the file: ${label.toLowerCase()}` : "As the file shows",
  ];
  return (
    <div className="flex flex-col gap-3">
      <fieldset className="grid min-w-0 grid-cols-2 gap-3 sm:grid-cols-3 lg:grid-cols-6">
        <legend className="sr-only">Each column, and the field that it is taken for</legend>
        {reading.columns.map(({ name, field }) => (
          <SelectField
            key={name}
            label={`Column “${name}”`}
            className="justify-end wrap-anywhere"
            value={settings.map && Object.hasOwn(settings.map, name) ? settings.map[name] : (field ?? "")}
            options={field && !fields.includes(field) ? [...choices, [field, fieldLabel(field)]] : choices}
            onChange={(event) => remap(name, event.target.value)}
          />
        ))}
      </fieldset>
      <div className="grid gap-3 sm:grid-cols-3">
        <SelectField
          label="Dates like 03/04/2026"
          value={settings.dateOrder ?? ""}
          options={[
            found(!settings.dateOrder && reading.dateOrder && ORDERS[reading.dateOrder]),
            ...Object.entries(ORDERS),
          ]}
          onChange={(event) => change({ dateOrder: event.target.value })}
        />
        <SelectField
          label="Decimal mark"
          value={settings.decimal ?? ""}
          options={[found(!settings.decimal && reading.decimal), ...Object.entries(MARKS)]}
          onChange={(event) => change({ decimal: event.target.value })}
        />
        {sheets.length > 1 && (
          <SelectField
            label="Sheet"
            value={settings.sheet ?? reading.sheet}
            options={sheets.toSorted()}
            onChange={(event) => change({ sheet: event.target.value, map: undefined })}
          />
        )}
      </div>
    </div>
  );
}
