import { fieldWords } from "@/components/ui/page-words";
import type { AuditEntry } from "@/lib/accounts/audit-trail";
import { DEFAULT_POLICY, describeChanges } from "@/lib/core/gate/policy";
import { changeInWords } from "@/lib/core/gate/words";
import { isObject } from "@/lib/decoding/json";

const LONGEST = 160;

/** Entries for these store the version, and leave the decision to the action's name. */
const DECISIONS: Record<string, object> = {
  "version.approve": { approved: true, blocked: false },
  "version.block": { approved: false, blocked: true },
  "version.clear": { approved: false, blocked: false },
};

function written(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (value == null) return "none";
  if (Array.isArray(value)) return value.map(written).join(", ") || "none";
  if (!isObject(value)) return String(value).replace(/^([0-9a-f]{12})[0-9a-f]{52}$/, "$1");
  return (
    Object.entries(value)
      .map(([name, inner]) => `${name} ${written(inner)}`)
      .join(", ") || "none"
  );
}

const clipped = (text: string): string => (text.length > LONGEST ? `${text.slice(0, LONGEST).toWellFormed()}…` : text);
const fieldsOf = (value: unknown): Record<string, unknown> =>
  isObject(value) ? value : value == null ? {} : { value };

export function describeSubject({ subject, keyName }: AuditEntry): string {
  return keyName === null ? subject : subject.replace(/key (\d+)$/, (_, id) => `key “${keyName}” (no. ${id})`);
}

/** Only what differs; the export has both sides whole. A field that one side leaves out was not set to nothing. */
export function describeEntry(entry: Pick<AuditEntry, "action" | "before" | "after">): string[] {
  const before = fieldsOf(entry.before);
  const after = { ...fieldsOf(entry.after), ...(isObject(entry.after) && DECISIONS[entry.action]) };
  if ("topK" in before && "topK" in after)
    return describeChanges({ ...DEFAULT_POLICY, ...before }, { ...DEFAULT_POLICY, ...after }).map(changeInWords);
  return Object.keys({ ...after, ...before }).flatMap((name) => {
    const [was, is] = [written(before[name]), written(after[name])];
    if (was === is) return [];
    const label = name === "digest" ? "Version" : name.includes("/") ? name : fieldWords(name);
    if (!(name in after)) return entry.after == null ? `${label} was ${clipped(was)}` : [];
    return name in before ? `${label}: ${clipped(was)} → ${clipped(is)}` : `${label}: ${clipped(is)}`;
  });
}
