import type { Metadata } from "next";
import { Fragment, type ReactNode } from "react";
import { dropPrice, savePrice } from "@/app/_actions/trials";
import { viewer } from "@/app/_edge/viewer";
import { ComparisonCard, Recommendation } from "@/components/trials/comparison-card";
import { ExportLinks } from "@/components/trials/data-card";
import { DumbbellKey } from "@/components/trials/dumbbell";
import { EffectTable, SolverName } from "@/components/trials/effect-table";
import { GainNotice } from "@/components/trials/gain-notice";
import { PriceCard } from "@/components/trials/price-card";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { can } from "@/lib/accounts/access";
import { MIN_TASKS } from "@/lib/core/delta/interval";
import { leftOutSentence } from "@/lib/core/delta/words";
import { modelReport } from "@/lib/trials/figures/model-report";
import { priceEffects } from "@/lib/trials/figures/price-effects";
import { listPrices } from "@/lib/trials/prices";

export const metadata: Metadata = { title: "Models" };

export default async function ModelsPage(): Promise<ReactNode> {
  const { db, actor } = await viewer("read");
  const { models, comparisons, gains, domains, leftOut } = await modelReport(db, actor);
  const [widest] = comparisons;
  const severalJudges = new Set(models.map((group) => group.judge)).size > 1;
  const actions = (
    <>
      {can(actor, "author") && (
        <Link href="/evaluations" className="button button-small">
          Evaluations
        </Link>
      )}
      {models.length > 0 && <ExportLinks />}
    </>
  );
  return (
    <>
      <PageHeader title="Models" actions={actions}>
        What skills add to each agent and model, and which gives the most for its cost.
      </PageHeader>
      {widest && <Recommendation comparison={widest} />}
      {gains[0] && <GainNotice comparison={gains[0]} />}
      <Card
        title="With and without skills"
        hint={`Each on its own tasks, so compare within a row. ${leftOutSentence(leftOut) ?? ""}`}
        actions={models.length > 0 && <DumbbellKey />}
        flush
      >
        {models.length > 0 ? (
          <EffectTable
            label="With and without skills"
            heading="Model"
            name={(row) => <SolverName {...row} />}
            rows={models}
          />
        ) : (
          <EmptyState
            title="No task has trusted trials both with and without a skill"
            command="skillgauge eval import PATH"
          />
        )}
      </Card>
      {!widest && models.length > 0 && (
        <Notice title="No models can be compared">
          That takes two named models with {MIN_TASKS} tasks in common, under one judge.
        </Notice>
      )}
      {comparisons.map((comparison) => (
        <Fragment key={JSON.stringify([comparison.judge, comparison.contenders[0]])}>
          {comparison !== widest && <Recommendation comparison={comparison} />}
          <ComparisonCard comparison={comparison} />
        </Fragment>
      ))}
      {domains.length > 0 && (
        <Card
          title="Uplift by domain"
          hint="Each task averaged over its models. A curator sets a skill's domain on its evaluation tab."
          flush
        >
          <EffectTable
            label="Uplift by domain"
            heading="Domain"
            name={({ domain, judge }) =>
              `${domain ?? "No domain"}${severalJudges && judge ? `, judged by ${judge}` : ""}`
            }
            rows={domains}
          />
        </Card>
      )}
      <PriceCard
        dropPrice={dropPrice}
        savePrice={savePrice}
        prices={await listPrices(db)}
        effects={await priceEffects(db)}
        models={[...new Set(models.flatMap((group) => group.model ?? []))]}
        curates={can(actor, "curate")}
      />
    </>
  );
}
