import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { SelectField, TextField } from "@/components/ui/field";
import type { Version } from "@/lib/catalog/versions";
import type { VersionQuality } from "@/lib/catalog/views/version-quality";
import { DIMENSIONS, type Dimension } from "@/lib/core/quality/quality";
import { INLINE_FORM } from "./finding-form";
import { DIMENSION_LABELS, formatRating, PROVENANCE_LABELS, VERSION_DECISIONS } from "./labels";

export function CuratorTools({
  version,
  sources,
  provenanceAction,
  rerateAction,
  reviewAction,
}: {
  version: Version;
  sources: VersionQuality["sources"];
  provenanceAction: FormAction;
  rerateAction: FormAction;
  reviewAction: FormAction;
}): ReactNode {
  const curated = (name: Dimension): string =>
    sources[name][0]?.rater === "curator" ? formatRating(sources[name][0].rating) : "";
  const was = Object.fromEntries(DIMENSIONS.map((name) => [`was_${name}`, curated(name)]));
  return (
    <Card
      key={version.id}
      title="Curate this version"
      hint="Each change goes into the audit trail. If you block this version, or rate its safety or executability 0, later versions wait for a curator's approval."
    >
      <div className="flex flex-col gap-4 *:not-first:border-t *:not-first:pt-4">
        <ActionForm
          action={rerateAction}
          submit="Re-rate"
          hidden={{ versionId: version.id, ...was }}
          className={INLINE_FORM}
          buttonClass="button"
        >
          <div className="grid w-full grid-cols-2 gap-2 sm:grid-cols-5">
            {DIMENSIONS.map((name) => (
              <TextField
                key={name}
                label={DIMENSION_LABELS[name]}
                name={name}
                type="number"
                min={0}
                max={1}
                step={0.001}
                defaultValue={curated(name)}
                placeholder="Not set"
              />
            ))}
          </div>
          <TextField label="Reason for the rating" name="reason" required className="flex-1 basis-48" />
        </ActionForm>
        <ActionForm
          action={reviewAction}
          submit="Save decision"
          hidden={{ versionId: version.id }}
          className={INLINE_FORM}
          buttonClass="button"
        >
          <SelectField label="For every deployment" name="decision" options={VERSION_DECISIONS} />
          <TextField label="Reason (needed to block)" name="reason" className="flex-1 basis-48" />
        </ActionForm>
        <ActionForm
          action={provenanceAction}
          submit="Save provenance"
          hidden={{ skill: version.slug }}
          className={INLINE_FORM}
          buttonClass="button"
        >
          <SelectField
            label="Provenance of the skill"
            name="provenance"
            defaultValue={version.provenance}
            options={Object.entries(PROVENANCE_LABELS)}
          />
        </ActionForm>
      </div>
    </Card>
  );
}
