import type { ReactNode } from "react";
import type { AuditEntry } from "@/lib/accounts/audit-trail";
import { isObject } from "@/lib/decoding/json";

const LONGEST = 160;

function written(value: unknown): string {
  const isEmpty = value == null || (typeof value === "object" && Object.keys(value).length === 0);
  const text = isEmpty
    ? "none"
    : typeof value === "string"
      ? value
      : Array.isArray(value) && !value.some(isObject)
        ? value.join(", ")
        : JSON.stringify(value);
  return text.length > LONGEST ? `${text.slice(0, LONGEST).toWellFormed()}…` : text;
}

const fieldsOf = (value: unknown): Record<string, unknown> =>
  isObject(value) ? value : value == null ? {} : { value };

/** Only the fields that differ; the export has both sides whole. */
export function AuditChange({ entry }: { entry: AuditEntry }): ReactNode {
  const [before, after] = [fieldsOf(entry.before), fieldsOf(entry.after)];
  const names = Object.keys({ ...before, ...after }).filter((name) => written(before[name]) !== written(after[name]));
  return (
    <ul className="text-xs wrap-anywhere">
      {names.map((name) => (
        <li key={name}>
          <span className="text-muted">{name}: </span>
          {name in before && `${written(before[name])} → `}
          {written(after[name])}
        </li>
      ))}
      {entry.reason && <li className="italic">{entry.reason}</li>}
    </ul>
  );
}
