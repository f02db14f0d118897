import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { formatInterval, formatSigned } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { GainComparison } from "@/lib/core/delta/gains";
import { solverName } from "@/lib/core/delta/words";

export function GainNotice({ comparison: { gainers, sharedTasks, lead } }: { comparison: GainComparison }): ReactNode {
  const [first, second] = gainers;
  if (!first || !second) return null;
  const isClear = lead.verdict === "helps";
  const title =
    first.delta <= 0
      ? "No model gains from skills on the tasks that they share"
      : lead.delta < 1e-9
        ? `${solverName(first)} and ${solverName(second)} gain most from skills`
        : `${solverName(first)} gains most from skills${isClear ? "" : ", though not by a clear margin"}`;
  return (
    <Notice tone={isClear && first.delta > 0 ? "accent" : "neutral"} title={title}>
      On the {plural(sharedTasks, "task")} that {gainers.length} models share, skills change the score of{" "}
      {solverName(first)} by {formatSigned(first.delta)} points, and that of {solverName(second)} by{" "}
      {formatSigned(second.delta)}. The 95% interval of the difference is{" "}
      {formatInterval(lead.interval, { signed: true })}.
    </Notice>
  );
}
