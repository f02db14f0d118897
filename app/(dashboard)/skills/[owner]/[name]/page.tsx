import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { findingAction, provenanceAction, rerateAction, reviewAction } from "@/app/_actions/catalog";
import { stopSkillAction } from "@/app/_actions/deployments";
import { saveDomain, setTaskWithdrawn } from "@/app/_actions/trials";
import { orNotFound, queryOf, type SearchParams, segment, viewer } from "@/app/_edge/viewer";
import { FilesTab } from "@/components/catalog/files-tab";
import { QualityTab } from "@/components/catalog/quality-tab";
import { EvaluationTab } from "@/components/evaluations/evaluation-tab";
import { OpenRollouts } from "@/components/rollouts/open-rollouts";
import { VersionsTab } from "@/components/rollouts/versions-tab";
import { ResultsTab } from "@/components/skill/results-tab";
import { ServedInstead } from "@/components/skill/served-instead";
import { SkillHeader } from "@/components/skill/skill-header";
import { BadAddress } from "@/components/ui/bad-address";
import { withQuery } from "@/components/ui/link";
import { Tabs } from "@/components/ui/tabs";
import { can } from "@/lib/accounts/access";
import { foldCase, skillPath } from "@/lib/common/skill-id";
import { viewSchema } from "@/lib/leaderboard/schemas";
import { skillSummary } from "@/lib/leaderboard/skill-summary";
import { requireSkill } from "@/lib/skills/find-skill";

interface Props {
  params: Promise<{ owner: string; name: string }>;
  searchParams: SearchParams;
}

const TABS = { results: "Results", quality: "Quality", evaluation: "Evaluation", versions: "Versions", files: "Files" };

async function idOf({ params }: Props): Promise<string> {
  const { owner, name } = await params;
  return `${segment(owner)}/${segment(name)}`;
}

export async function generateMetadata(props: Props): Promise<Metadata> {
  return { title: await idOf(props) };
}

export default async function SkillPage(props: Props): Promise<ReactNode> {
  const seen = await viewer("read");
  const id = await idOf(props);
  const skill = await orNotFound(requireSkill(seen.db, id));
  const query = await queryOf(props.searchParams);
  const path = skillPath(skill.slug);
  if (foldCase(id) !== foldCase(skill.slug)) redirect(withQuery(path, query));

  const tab = query.tab && Object.hasOwn(TABS, query.tab) ? query.tab : "results";
  // The other tabs give `version` and `model` meanings of their own.
  const view = viewSchema.safeParse(tab === "results" ? query : { asOf: query.asOf });
  if (!view.success) return <BadAddress error={view.error} path={path} />;
  const summary = await skillSummary(seen.db, seen.actor, skill, view.data);
  const tabs = Object.entries(TABS).map(([name, label]) => ({
    href: withQuery(path, { tab: name === "results" ? null : name, asOf: query.asOf }),
    label,
    current: name === tab,
  }));
  const shared = { ...seen, skill, query };
  return (
    <>
      <SkillHeader skill={skill} summary={summary} curator={can(seen.actor, "curate")}>
        <ServedInstead stopAction={stopSkillAction} {...shared} />
        <OpenRollouts {...shared} />
      </SkillHeader>
      <Tabs label="About this skill" tabs={tabs} />
      {tab === "results" && <ResultsTab {...shared} summary={summary} view={view.data} />}
      {tab === "quality" && (
        <QualityTab
          findingAction={findingAction}
          provenanceAction={provenanceAction}
          rerateAction={rerateAction}
          reviewAction={reviewAction}
          {...shared}
        />
      )}
      {tab === "evaluation" && (
        <EvaluationTab saveDomain={saveDomain} setTaskWithdrawn={setTaskWithdrawn} {...shared} />
      )}
      {tab === "versions" && <VersionsTab {...shared} />}
      {tab === "files" && <FilesTab {...shared} />}
    </>
  );
}
