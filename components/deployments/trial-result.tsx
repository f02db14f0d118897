import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { CellBar } from "@/components/ui/cell-bar";
import { Notice } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import { formatNumber } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import { OUTCOME_MEANINGS } from "@/lib/core/gate/words";
import type { Trial } from "@/lib/gate/retrieval/try-task";
import { HoldNote, SkillLink } from "./skill-link";

const TONES = { ok: "pass", no_relevant_skill: "neutral", low_quality_filtered: "warn" } as const;

function bar(share: number | null): ReactNode {
  return <CellBar share={share}>{formatNumber(share, 3)}</CellBar>;
}

export function TrialResult({
  trial: { outcome, skills, others, deployment, minQuality },
}: {
  trial: Trial;
}): ReactNode {
  return (
    <>
      <Notice
        tone={TONES[outcome]}
        title={`The agent gets ${skills.length ? plural(skills.length, "skill") : "no skill"}`}
      >
        <code>{outcome}</code>: {OUTCOME_MEANINGS[outcome]}, in {deployment} at min quality {minQuality}.
      </Notice>
      {skills.length > 0 && (
        <Card
          flush
          title="What the agent gets"
          hint="By score: relevance × quality, or × the blend with results where the deployment ranks so."
        >
          <Table
            label="What the agent gets"
            rows={skills}
            columns={[
              {
                heading: "Skill",
                className: "w-full min-w-60",
                cell: ({ id, description }) => (
                  <>
                    <SkillLink id={id} />
                    <p className="line-clamp-2 text-xs text-muted wrap-anywhere">{description}</p>
                  </>
                ),
              },
              { heading: "Relevance", figure: true, cell: ({ relevance }) => bar(relevance) },
              { heading: "Quality", figure: true, cell: ({ quality }) => bar(quality) },
              { heading: "Score", figure: true, cell: ({ score }) => bar(score) },
            ]}
          />
        </Card>
      )}
      {others && others.length > 0 && (
        <Card
          flush
          title="Relevant, but not given"
          hint="Only curators see this. An agent is never told of a held-back skill."
        >
          <Table
            label="Relevant, but not given"
            rows={others}
            columns={[
              {
                heading: "Skill",
                className: "w-full min-w-60",
                cell: ({ id, hold }) => (
                  <div className="flex flex-col items-start gap-0.5">
                    <SkillLink id={id} tab="quality" />
                    {hold ? (
                      <HoldNote hold={hold} />
                    ) : (
                      <span className="text-xs text-muted">It passes the gate, and is outranked.</span>
                    )}
                  </div>
                ),
              },
              { heading: "Relevance", figure: true, cell: ({ relevance }) => bar(relevance) },
              { heading: "Quality", figure: true, cell: ({ quality }) => bar(quality?.composite ?? null) },
            ]}
          />
        </Card>
      )}
    </>
  );
}
