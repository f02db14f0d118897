import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Link, withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import type { DeltaFigures } from "@/lib/core/delta/delta";
import type { EvaluationView, SkillEvaluation } from "@/lib/trials/figures/skill-evaluation";
import { CriteriaCard } from "./criteria-card";
import { DeltaSummary } from "./delta-summary";
import { type Sides, WITH_AND_WITHOUT } from "./dumbbell";
import { EffectTable, SolverName } from "./effect-table";
import { SelfReportNotice } from "./self-report-notice";
import { ByTaskCard, type Withdrawal } from "./task-cards";
import { versionName } from "./view-form";

interface Props {
  evaluation: SkillEvaluation;
  figures: DeltaFigures;
  view: EvaluationView;
  path: string;
  query: Record<string, string>;
  withdrawal?: Withdrawal;
}

export function EvaluationFigures({ evaluation, figures, view, path, query, withdrawal }: Props): ReactNode {
  const { joint, selfReport, byModel, byVersion, criteria, titles } = evaluation;
  const sides: Sides =
    view.version && view.against
      ? { withSkill: versionName(view.version), withoutSkill: versionName(view.against) }
      : WITH_AND_WITHOUT;
  const title = view.against
    ? `${sides.withSkill} against ${sides.withoutSkill}`
    : `Skill Delta${joint.length > 0 ? " (joint)" : ""}`;
  const linkTo = (change: Record<string, string | undefined>): string =>
    withQuery(path, { ...query, offset: undefined, ...change });
  const [newest, previous] = byVersion.map((row) => row.version);
  return (
    <>
      <DeltaSummary figures={figures} title={title} sides={sides} />
      {joint.length > 0 && <Notice>This effect is joint: its trials also had {joint.join(", ")} installed.</Notice>}
      {selfReport && !view.against && <SelfReportNotice check={selfReport} />}
      <Card title="By model" hint="Each on its own tasks." flush>
        <EffectTable
          label="By model"
          heading="Model"
          name={(row) => <SolverName {...row} />}
          rows={byModel}
          sides={sides}
        />
      </Card>
      {previous !== undefined && (
        <Card
          title="By version"
          hint="Each against the runs without the skill."
          actions={
            <Link href={linkTo({ version: newest, against: previous })} className="button button-small">
              Compare the last two
            </Link>
          }
          flush
        >
          <EffectTable
            label="By version"
            heading="Version"
            name={({ version }) => <Link href={linkTo({ version, against: undefined })}>{versionName(version)}</Link>}
            rows={byVersion}
          />
        </Card>
      )}
      {criteria.length > 0 && <CriteriaCard {...{ criteria, titles, sides, path, query }} />}
      <ByTaskCard pairs={evaluation.byTask} titles={titles} sides={sides} withdrawal={withdrawal} />
    </>
  );
}
