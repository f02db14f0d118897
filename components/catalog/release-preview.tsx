import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { Link } from "@/components/ui/link";
import type { ReleasePreview } from "@/lib/catalog/rerating/evaluator-release";
import { shortDigest } from "@/lib/catalog/versions";
import { plural } from "@/lib/common/text";
import { DIMENSIONS, passesHardGate } from "@/lib/core/quality/quality";
import { DIMENSION_LABELS, formatComposite, formatRating, versionHref } from "./labels";

type Change = ReleasePreview["changes"][number];

function gateChange({ version: { ratings }, after }: Change): ReactNode {
  if (!ratings || passesHardGate(ratings) === passesHardGate(after)) return null;
  return passesHardGate(after) ? <Badge tone="pass">Unblocked</Badge> : <Badge tone="fail">Blocked</Badge>;
}

function movedDimensions({ version: { ratings }, after }: Change): string {
  const moved = DIMENSIONS.filter((name) => ratings?.[name] !== after[name]);
  return moved
    .map((name) => `${DIMENSION_LABELS[name]} ${formatRating(ratings?.[name])} → ${formatRating(after[name])}`)
    .join("; ");
}

export function ReleasePreviewCard({
  preview: { evaluator, outdated, pending, changes },
  acceptReleaseAction,
}: {
  preview: ReleasePreview;
  acceptReleaseAction: FormAction;
}): ReactNode {
  if (outdated === 0) return null;
  const hint = `Another release rated ${plural(outdated, "version")}, and those ratings stand until you accept. ${plural(changes.length, "rating")} would change.`;
  const accept = (
    <ActionForm
      action={acceptReleaseAction}
      submit="Accept the new ratings"
      confirm="Every deployment will follow at once. Accept?"
    />
  );
  return (
    <Card
      title={`Evaluator ${evaluator} is ready to take over`}
      hint={hint}
      actions={pending > 0 ? <Badge tone="warn">Still rating {pending}; reload later</Badge> : accept}
      flush
    >
      <DataTable
        name="release"
        label="What the new evaluator changes"
        rows={changes}
        columns={[
          {
            heading: "Version",
            value: ({ version }) => `${version.slug}@${shortDigest(version.digest)}`,
            cell: ({ version }) => (
              <Link href={versionHref(version, "quality")}>
                {version.slug}@{shortDigest(version.digest)}
              </Link>
            ),
          },
          { heading: "Hard gate", cell: gateChange },
          { heading: "What moves", value: movedDimensions },
          { heading: "Now", figure: true, value: ({ version }) => formatComposite(version.ratings) },
          { heading: "Then", figure: true, value: ({ after }) => formatComposite(after) },
        ]}
      />
    </Card>
  );
}
