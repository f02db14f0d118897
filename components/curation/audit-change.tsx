import type { ReactNode } from "react";
import type { AuditEntry } from "@/lib/accounts/audit-trail";
import { describeEntry } from "./audit-words";

export function AuditChange({ entry }: { entry: AuditEntry }): ReactNode {
  return (
    <ul className="text-xs wrap-anywhere">
      {describeEntry(entry).map((line) => (
        <li key={line}>{line}</li>
      ))}
      {entry.reason && <li className="italic">{entry.reason}</li>}
    </ul>
  );
}
