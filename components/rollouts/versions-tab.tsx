import type { ReactNode } from "react";
import { VersionComparison } from "@/components/catalog/comparison";
import type { SkillTabProps } from "@/components/skill/tab-props";
import { versionName } from "@/components/trials/view-form";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { SelectField } from "@/components/ui/field";
import { Link, withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { QueryForm } from "@/components/ui/query-form";
import { type Version, versionsOf } from "@/lib/catalog/versions";
import { compareVersions } from "@/lib/catalog/views/compare-versions";
import { isAppError } from "@/lib/common/errors";
import { skillPath } from "@/lib/common/skill-id";
import { plural } from "@/lib/common/text";
import { compareRuns, type KnownVersion, knownVersions } from "@/lib/rollouts/compare-runs";
import type { RunComparison } from "@/lib/rollouts/schemas";
import { HowAssigned } from "./how-assigned";
import { RunFigures, VerdictNotice } from "./run-figures";
import { VersionTrials } from "./version-trials";

type Pair = Pick<RunComparison, "version" | "against">;

function Picker({ known, pair, path }: { known: KnownVersion[]; pair: Pair; path: string }): ReactNode {
  const options = (chosen: string): [string, string][] => [
    ...known.map(({ name, runs, isImported }): [string, string] => [
      name,
      `${versionName(name)}, ${isImported ? "" : "from logs, "}${plural(runs, "outcome")}`,
    ]),
    ...(known.some(({ name }) => name === chosen) ? [] : [[chosen, versionName(chosen)] as [string, string]]),
  ];
  return (
    <QueryForm
      path={path}
      label="Versions to compare"
      query={{ ...pair, runs: "", rollout: "" }}
      className="flex flex-wrap gap-3"
    >
      {/* Another pair has another rollout, or none. */}
      <input type="hidden" name="runs" />
      <input type="hidden" name="rollout" />
      <SelectField label="This version" name="version" defaultValue={pair.version} options={options(pair.version)} />
      <SelectField label="The other" name="against" defaultValue={pair.against} options={options(pair.against)} />
    </QueryForm>
  );
}

async function Changes({
  db,
  imported,
  version,
  against,
}: Pick<SkillTabProps, "db"> & Pair & { imported: Version[] }): Promise<ReactNode> {
  const [to, from] = [version, against].map((name) => imported.find(({ digest }) => digest === name));
  if (to && from) return <VersionComparison from={from} to={to} comparison={await compareVersions(db, from, to)} />;
  return (
    <p className="text-muted wrap-anywhere">
      There is no diff and there are no quality ratings to compare: {versionName(to ? against : version)} is known only
      from logs.
    </p>
  );
}

export async function VersionsTab(props: SkillTabProps): Promise<ReactNode> {
  const { db, actor, skill, query } = props;
  const imported = await versionsOf(db, skill.id);
  const [path, known] = [skillPath(skill.slug), await knownVersions(db, actor, skill, imported)];
  if (known.length < 2 && !query.against)
    return (
      <Card>
        <EmptyState title="There are not yet two versions to compare">
          Import a changed folder, or send runs that name their version.
        </EmptyState>
      </Card>
    );
  const comparison = await compareRuns(db, actor, skill, query, known).catch((error: unknown) => {
    if (isAppError(error) && (error.kind === "invalid" || error.kind === "not_found")) return error.message;
    throw error;
  });
  if (typeof comparison === "string")
    return (
      <>
        {query.version && query.against && (
          <Picker known={known} pair={{ version: query.version, against: query.against }} path={path} />
        )}
        <Notice tone="warn">
          <span className="wrap-anywhere">{comparison}</span>{" "}
          <Link href={withQuery(path, { tab: "versions" })}>Start again</Link>
        </Notice>
      </>
    );
  const pair = { version: comparison.version, against: comparison.against };
  return (
    <>
      <Picker known={known} pair={pair} path={path} />
      <VerdictNotice figures={comparison}>
        <HowAssigned comparison={comparison} otherView={withQuery(path, { ...query, ...pair, runs: "all" })} />
      </VerdictNotice>
      <RunFigures figures={comparison} />
      <VersionTrials {...props} {...pair} />
      <Changes db={db} imported={imported} {...pair} />
    </>
  );
}
