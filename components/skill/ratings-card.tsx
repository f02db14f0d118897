import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { formatNumber, formatTime } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { RatingReason } from "@/lib/runs/recent-runs";

function Reasons({ reasons }: { reasons: RatingReason[] | null }): ReactNode {
  if (!reasons) return <p className="text-muted">Agents' reasons are shown to the skill's author and to curators.</p>;
  if (reasons.length === 0) return <p className="text-muted">No recent rating gave a reason.</p>;
  return (
    <ul className="flex flex-col gap-2">
      {reasons.map(({ at, rating, skipped, reason, trusted }, index) => (
        <li key={index} className="flex gap-2.5">
          <span className="min-w-7 shrink-0 font-medium tabular-nums">
            {rating ? `${rating}/5` : skipped ? "skipped" : "unrated"}
          </span>
          <span className="min-w-0">
            {reason}{" "}
            <span className="text-xs text-muted">
              {formatTime(at).slice(0, 10)}
              {trusted ? "" : ", untrusted"}
            </span>
          </span>
        </li>
      ))}
    </ul>
  );
}

export function RatingsCard({
  stars,
  skipped,
  reasons,
}: {
  stars: number[];
  skipped: number;
  reasons: RatingReason[] | null;
}): ReactNode {
  const most = Math.max(1, ...stars);
  const count = stars.reduce((sum, ofStar) => sum + ofStar, 0);
  return (
    <Card title="Agents' ratings" hint={`${plural(count, "rating")} in the window; ${formatNumber(skipped)} skipped.`}>
      <ul aria-label="Spread of ratings" className="flex flex-col gap-1.5 tabular-nums">
        {[5, 4, 3, 2, 1].map((rating) => (
          <li key={rating} className="grid grid-cols-[1.75rem_1fr_3.2rem] items-center gap-2.5">
            <span className="text-muted">{rating}/5</span>
            <span
              aria-hidden="true"
              className="h-4 rounded-sm bg-accent"
              style={{ width: `${(100 * (stars[rating - 1] ?? 0)) / most}%` }}
            />
            <span className="text-right">{formatNumber(stars[rating - 1])}</span>
          </li>
        ))}
      </ul>
      <h3 className="mt-5 mb-2 text-xs font-medium text-muted">Latest reasons</h3>
      <Reasons reasons={reasons} />
    </Card>
  );
}
