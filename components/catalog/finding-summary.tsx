import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import type { Finding, Severity } from "@/lib/quality/evaluator/score";
import { DIMENSION_LABELS, formatRating, versionHref } from "./labels";

const TONES: Record<Severity, Tone> = { critical: "fail", high: "warn", medium: "neutral", low: "neutral" };

export function FindingSummary({
  finding,
  version,
}: {
  finding: Finding;
  version: { slug: string; digest: string };
}): ReactNode {
  const { rule, dimension, severity, file, line, message, fix, points, weight, waived } = finding;
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs">
        {waived ? (
          <Badge tone="pass">waived</Badge>
        ) : (
          <Badge tone={TONES[severity]}>{weight === 0 ? "advice" : severity}</Badge>
        )}
        <code className="text-muted">{rule}</code>
        <Link href={`${versionHref(version, "files", { file, line })}#L${line}`} className="link wrap-anywhere">
          {file}:{line}
        </Link>
        <span className="ml-auto tabular-nums text-muted">
          {DIMENSION_LABELS[dimension]}{" "}
          <strong className="text-ink">{points ? `−${formatRating(points)}` : "0"}</strong>
        </span>
      </div>
      <p className="wrap-anywhere">{message}</p>
      <p className="text-muted wrap-anywhere">Fix: {fix}</p>
    </>
  );
}
