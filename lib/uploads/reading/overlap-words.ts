import { formatTime } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { Overlap } from "../schemas";

export function overlapSentences({ id, name, sender, sentAt, rows, changed, conflicts, alike }: Overlap): string {
  const which =
    id === null ? "Another sender's upload" : `Upload ${id} (${name}, sent by ${sender} on ${formatTime(sentAt)} UTC)`;
  const facts = [
    rows > 0 && `already holds ${plural(rows, "row")} of this file`,
    conflicts > 0 && `conflicts with ${plural(conflicts, "row")} of this file`,
    alike > 0 && `looks like another version of ${plural(alike, "row")} of this file`,
  ];
  const outcomes = [
    rows > 0 && "Known rows count once.",
    changed > 0 &&
      `This file says more or otherwise in ${plural(changed, "known row")}, and the earlier reading stands.`,
    conflicts > 0 && "Conflicting rows are refused.",
    alike > 0 && "Rows that only look alike count as new.",
  ];
  return `${which} ${facts.filter(Boolean).join(", and ")}. ${outcomes.filter(Boolean).join(" ")}`;
}
