import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import type { DeltaVerdict } from "@/lib/core/delta/interval";
import { VERDICT_WORDS } from "@/lib/core/delta/words";

const TONE_OF: Record<DeltaVerdict, Tone> = {
  helps: "pass",
  hurts: "fail",
  no_clear_effect: "neutral",
  not_enough_evidence: "neutral",
};

export function VerdictBadge({ verdict, saturated }: { verdict: DeltaVerdict; saturated?: boolean }): ReactNode {
  return (
    <span className="inline-flex gap-1">
      <Badge tone={TONE_OF[verdict]}>{VERDICT_WORDS[verdict]}</Badge>
      {saturated && (
        <Badge tone="warn" title="Both sides pass 90: the tasks are too easy to tell.">
          Saturated
        </Badge>
      )}
    </span>
  );
}
