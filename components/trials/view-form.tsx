import type { ReactNode } from "react";
import { SelectField } from "@/components/ui/field";
import { OLD_SKILL_VERSION, UNKNOWN_VERSION } from "@/lib/core/delta/versions";
import type { EvaluationView, SkillEvaluation } from "@/lib/trials/figures/skill-evaluation";

/** Stands in the URL for the trials that name no judge. It reads as a placeholder, so no judge has that name. */
export const NO_JUDGE = "none";

export function versionName(version: string): string {
  if (version === OLD_SKILL_VERSION) return "Older version";
  if (version === UNKNOWN_VERSION) return "Unnamed version";
  return /^[0-9a-f]{64}$/.test(version) ? version.slice(0, 12) : version;
}

export function viewOf(query: Record<string, string>): EvaluationView {
  const { model, version, against, judge, trust } = query;
  return {
    model,
    version,
    against: version === undefined || against === version ? undefined : against,
    judge: judge === NO_JUDGE ? "" : judge,
    untrusted: trust === "untrusted",
  };
}

/** Narrows the tab to a model, judge or version, or sets one version against another. */
export function ViewForm({
  evaluation,
  view,
  path,
}: {
  evaluation: SkillEvaluation;
  view: EvaluationView;
  path: string;
}): ReactNode {
  const { models, judges, versions } = evaluation;
  if (Math.max(models.length, judges.length, versions.length) < 2) return null;
  const named = versions.map((version) => [version, versionName(version)] as const);
  return (
    <form key={JSON.stringify(view)} action={path} className="flex flex-wrap items-end gap-3">
      <input type="hidden" name="tab" value="evaluation" />
      {view.untrusted && <input type="hidden" name="trust" value="untrusted" />}
      {models.length > 1 && (
        <SelectField label="Model" name="model" defaultValue={view.model} options={[["", "All models"], ...models]} />
      )}
      {judges.length > 1 && (
        <SelectField
          label="Judge"
          name="judge"
          defaultValue={evaluation.judge ?? NO_JUDGE}
          options={judges.map((judge) => judge ?? [NO_JUDGE, "Not named"])}
        />
      )}
      {versions.length > 1 && (
        <>
          <SelectField
            label="Version"
            name="version"
            defaultValue={view.version}
            options={[["", "All versions"], ...named]}
          />
          <SelectField
            label="Against"
            name="against"
            defaultValue={view.against}
            options={[["", "No skill"], ...named]}
          />
        </>
      )}
      <button type="submit" className="button">
        Show
      </button>
    </form>
  );
}
