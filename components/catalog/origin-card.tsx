import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import type { Version } from "@/lib/catalog/versions";
import { PROVENANCE_LABELS } from "./labels";

export function OriginCard({ version }: { version: Version }): ReactNode {
  const facts = {
    Provenance: PROVENANCE_LABELS[version.provenance],
    "Edited by": version.editedByModel && `The model ${version.editedByModel}`,
    Licence: version.licence,
    Repository: version.repository,
    Path: version.path,
    Commit: version.commit,
    "SHA-256": version.digest,
  };
  return (
    <Card title="Origin" hint="As given at import.">
      <dl className="grid grid-cols-[auto_1fr] gap-x-3 gap-y-1.5 text-xs">
        {Object.entries(facts).map(
          ([label, value]) =>
            value && (
              <div key={label} className="contents">
                <dt className="text-muted">{label}</dt>
                <dd className="min-w-0 wrap-anywhere">{value}</dd>
              </div>
            ),
        )}
      </dl>
    </Card>
  );
}
