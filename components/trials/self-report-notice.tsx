import type { ReactNode } from "react";
import type { Tone } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { formatNumber } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { SelfReportCheck } from "@/lib/core/delta/self-report";

const READINGS: Record<SelfReportCheck["agreement"], { tone: Tone; title: string; advice?: string }> = {
  agree: { tone: "neutral", title: "Agents and the judge do not clearly disagree" },
  too_few: { tone: "neutral", title: "Too little evidence to check agents' own reports" },
  overstated: {
    tone: "warn",
    title: "Agents report more success than the judge finds",
    advice: "Runs may be claiming success for unfinished work, or the tasks are harder than real use.",
  },
  understated: {
    tone: "warn",
    title: "Agents report less success than the judge finds",
    advice: "The tasks may be easier than real use.",
  },
};

export function SelfReportNotice({ check }: { check: SelfReportCheck }): ReactNode {
  const { tone, title, advice } = READINGS[check.agreement];
  return (
    <Notice tone={tone} title={title}>
      Self-reported success is {formatNumber(check.reported)}% over {plural(check.runs, "run")}. Judged goal completion
      with the skill is {formatNumber(check.judged)} over {plural(check.tasks, "task")}. {advice}
    </Notice>
  );
}
