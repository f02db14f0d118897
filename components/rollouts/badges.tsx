import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import type { Verdict } from "@/lib/core/comparison/sequential";
import type { ListedRollout } from "@/lib/rollouts/schemas";

export const VERDICT_TONES: Record<Verdict, Tone> = { better: "pass", worse: "fail", too_early: "neutral" };
export const VERDICT_LABELS: Record<Verdict, string> = { better: "Better", worse: "Worse", too_early: "Too early" };

const STATES: Record<ListedRollout["state"], [Tone, string]> = {
  running: ["accent", "Running"],
  promoted: ["pass", "Promoted"],
  rolled_back: ["fail", "Rolled back"],
  ended: ["neutral", "Ended"],
};

export function StateBadge({ state, overdue }: Pick<ListedRollout, "state" | "overdue">): ReactNode {
  const [tone, label] = overdue ? (["warn", "Needs a decision"] as const) : STATES[state];
  return <Badge tone={tone}>{label}</Badge>;
}
