import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Link, withQuery } from "@/components/ui/link";
import { nameOf, ownerOf, skillPath } from "@/lib/common/skill-id";
import type { Hold } from "@/lib/core/gate/explain";
import { RULE_LABELS } from "@/lib/core/gate/words";

export function SkillLink({ id, tab, digest }: { id: string; tab?: string; digest?: string }): ReactNode {
  return (
    <Link
      href={withQuery(skillPath(id), { tab, digest: digest?.slice(0, 12) })}
      className="normal-nums wrap-anywhere hover:underline"
    >
      <span className="text-muted">{ownerOf(id)}/</span>
      <wbr />
      <span className="font-medium">{nameOf(id)}</span>
    </Link>
  );
}

/** The rule that holds a skill back, and why. */
export function HoldNote({ hold }: { hold: Hold }): ReactNode {
  const isFinal = hold.rule === "hard_gate" || hold.rule === "blocked";
  return (
    <span className="text-xs text-muted wrap-anywhere">
      <Badge tone={isFinal ? "fail" : "warn"}>{RULE_LABELS[hold.rule]}</Badge> {hold.message}.
    </span>
  );
}
