import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Link, withQuery } from "@/components/ui/link";
import { Pager } from "@/components/ui/pager";
import { formatNumber, formatPercent } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import {
  CRITERION_OUTCOMES,
  type CriterionComparison,
  type CriterionOutcome,
  type CriterionSide,
} from "@/lib/core/delta/criteria";
import type { Sides } from "./dumbbell";

const PAGE = 15;

const OUTCOMES: Record<CriterionOutcome, { label: string; tone: Tone }> = {
  hurt: { label: "Hurt", tone: "fail" },
  missed: { label: "Missed either way", tone: "warn" },
  helped: { label: "Helped", tone: "pass" },
  already_done: { label: "Already done", tone: "neutral" },
};

function Side({ name, side }: { name: string; side: CriterionSide }): ReactNode {
  return (
    <div className="min-w-0 rounded-md bg-sunken px-3 py-2 text-xs">
      <p className="font-semibold">
        {name}: {formatPercent(side.rate)} met{" "}
        <span className="font-normal text-muted">in {plural(side.verdicts, "verdict")}</span>
      </p>
      {side.evidence.length === 0 && <p className="mt-1 text-muted">The judge gave no evidence.</p>}
      {side.evidence.map(({ model, score, text }) => (
        <p key={`${model} ${score} ${text}`} className="mt-1 whitespace-pre-line wrap-anywhere">
          {side.verdicts > 1 && (
            <span className="text-muted">
              {[model, score === 1 ? "met" : score === 0 ? "missed" : formatPercent(score)].filter(Boolean).join(", ")}:{" "}
            </span>
          )}
          {text}
        </p>
      ))}
    </div>
  );
}

interface Props {
  criteria: CriterionComparison[];
  titles: Map<string, string>;
  sides: Sides;
  path: string;
  query: Record<string, string>;
}

export function CriteriaCard({ criteria, titles, sides, path, query }: Props): ReactNode {
  const having = (outcome: CriterionOutcome): CriterionComparison[] =>
    criteria.filter((each) => each.outcome === outcome);
  const chosen = CRITERION_OUTCOMES.find((outcome) => outcome === query.outcome);
  const listed = (chosen ? [chosen] : CRITERION_OUTCOMES).flatMap(having);
  const offset = Math.max(0, Number.parseInt(query.offset ?? "", 10) || 0);
  const filters = [undefined, ...CRITERION_OUTCOMES].map((outcome) => (
    <Link
      key={outcome ?? "all"}
      href={withQuery(path, { ...query, outcome, offset: undefined })}
      scroll={false}
      aria-current={outcome === chosen}
      className={`button button-small ${outcome === chosen ? "button-primary" : ""}`}
    >
      {outcome ? OUTCOMES[outcome].label : "All"} {formatNumber((outcome ? having(outcome) : criteria).length)}
    </Link>
  ));
  return (
    <Card title="Criteria" hint="What changed, weak spots first, with the judge's evidence." actions={filters} flush>
      <ul className="divide-y border-t">
        {listed.slice(offset, offset + PAGE).map((criterion) => (
          <li
            key={JSON.stringify([criterion.task, criterion.skills, criterion.rubric, criterion.name])}
            className="grid gap-2 px-4 py-3 sm:grid-cols-2 lg:grid-cols-3"
          >
            <div className="min-w-0 wrap-anywhere sm:max-lg:col-span-2">
              <Badge tone={OUTCOMES[criterion.outcome].tone}>{OUTCOMES[criterion.outcome].label}</Badge>
              <p className="mt-1 font-medium">{criterion.name}</p>
              <p className="text-xs text-muted">
                {titles.get(criterion.task) ?? criterion.task} ·{" "}
                {criterion.rubric === "goalCompletion" ? "goal" : "instructions"}, weight {criterion.weight}
              </p>
            </div>
            <Side name={sides.withoutSkill} side={criterion.withoutSkill} />
            <Side name={sides.withSkill} side={criterion.withSkill} />
          </li>
        ))}
      </ul>
      <Pager path={path} query={query} offset={offset} limit={PAGE} total={listed.length} />
    </Card>
  );
}
