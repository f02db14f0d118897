import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import type { RatingSource, VersionQuality } from "@/lib/catalog/views/version-quality";
import { DIMENSIONS, type Ratings, TOTAL_WEIGHT, WEIGHTS } from "@/lib/core/quality/quality";
import { DIMENSION_LABELS, formatComposite, formatRating } from "./labels";

function raterName({ rater, by, reason }: RatingSource): string {
  if (rater === "curator") return reason ? "A curator" : "A curator's catalog";
  return rater === "model" ? `The model ${by}` : `The evaluator, version ${by}`;
}

export function DimensionBars({
  ratings,
  sources,
}: {
  ratings: Ratings | null;
  sources: VersionQuality["sources"];
}): ReactNode {
  const terms = DIMENSIONS.map(
    (name) => `${WEIGHTS[name] > 1 ? `${WEIGHTS[name]} × ` : ""}${formatRating(ratings?.[name])}`,
  );
  return (
    <Card
      title="The five dimensions"
      hint="A curator's rating wins; otherwise the lower of the evaluator's and a model's."
    >
      <ul className="flex flex-col gap-3">
        {DIMENSIONS.map((name) => {
          const rating = sources[name][0]?.rating;
          return (
            <li key={name} className="grid grid-cols-[7.5rem_1fr_3rem] items-center gap-x-3">
              <span className="font-medium">{DIMENSION_LABELS[name]}</span>
              <span className="h-2.5 overflow-clip rounded-full bg-sunken" aria-hidden="true">
                <span className="block h-full rounded-full bg-accent" style={{ width: `${(rating ?? 0) / 10}%` }} />
              </span>
              <span className="text-right font-medium tabular-nums">{formatRating(rating)}</span>
              <div className="col-span-3 text-xs text-muted sm:col-span-2 sm:col-start-2">
                {rating === 0 && WEIGHTS[name] > 1 && (
                  <span className="float-right">
                    <Badge tone="fail">Blocks the skill</Badge>
                  </span>
                )}
                {sources[name].map((source, index) => (
                  <p key={source.rater} className="wrap-anywhere">
                    {raterName(source)}
                    {index > 0 && ` said ${formatRating(source.rating)}`}
                    {source.reason && `: ${source.reason}`}
                  </p>
                ))}
              </div>
            </li>
          );
        })}
      </ul>
      <p className="mt-4 border-t pt-3 text-muted tabular-nums">
        {ratings ? (
          <>
            Composite: ({terms.join(" + ")}) / {TOTAL_WEIGHT} ={" "}
            <strong className="text-ink">{formatComposite(ratings)}</strong>
          </>
        ) : (
          "Unrated, so it passes no gate. Import its folder, or have a curator rate all five dimensions."
        )}
      </p>
    </Card>
  );
}
