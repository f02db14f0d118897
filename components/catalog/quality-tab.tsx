import type { ReactNode } from "react";
import type { SkillTabProps } from "@/components/skill/tab-props";
import type { FormAction } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { Stats } from "@/components/ui/stats";
import { can } from "@/lib/accounts/access";
import { pickVersion, versionsOf } from "@/lib/catalog/versions";
import { versionQuality } from "@/lib/catalog/views/version-quality";
import { formatNumber } from "@/lib/common/format";
import { CuratorTools } from "./curator-tools";
import { DimensionBars } from "./dimension-bars";
import { FindingList } from "./finding-list";
import { NoVersion, VersionFrame } from "./version-frame";

export async function QualityTab({
  db,
  actor,
  skill,
  query,
  findingAction,
  provenanceAction,
  rerateAction,
  reviewAction,
}: SkillTabProps & {
  findingAction: FormAction;
  provenanceAction: FormAction;
  rerateAction: FormAction;
  reviewAction: FormAction;
}): Promise<ReactNode> {
  const versions = await versionsOf(db, skill.id);
  const version = pickVersion(versions, query.digest);
  if (!version) return <NoVersion owner={skill.owner} asked={query.digest} />;
  const { report, sources, reviews } = await versionQuality(db, version);
  return (
    <VersionFrame versions={versions} current={version} tab="quality">
      <DimensionBars ratings={version.ratings} sources={sources} />
      {report && (
        <FindingList
          findingAction={findingAction}
          actor={actor}
          version={version}
          findings={report.findings}
          reviews={reviews}
        />
      )}
      {report && report.notInspected.length > 0 && (
        <Card flush title="Not inspected, and so not known to be clean">
          <DataTable
            compact
            label="Files that were not inspected"
            name="uninspected"
            rows={report.notInspected}
            columns={[
              { heading: "File", value: ({ file }) => file, className: "wrap-anywhere" },
              { heading: "Why", value: ({ reason }) => reason },
            ]}
          />
        </Card>
      )}
      {report && (
        <Stats
          items={[
            { label: "Tokens always loaded", value: formatNumber(report.tokens.always), hint: "Name and description" },
            { label: "Tokens on use", value: formatNumber(report.tokens.onUse), hint: "The body of SKILL.md" },
            {
              label: "Tokens on demand",
              value: formatNumber(report.tokens.onDemand),
              hint: "Other files, but not scripts",
            },
          ]}
        />
      )}
      {can(actor, "curate") && (
        <CuratorTools
          provenanceAction={provenanceAction}
          rerateAction={rerateAction}
          reviewAction={reviewAction}
          version={version}
          sources={sources}
        />
      )}
    </VersionFrame>
  );
}
