import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { type Version, waitsForCurator } from "@/lib/catalog/versions";
import { passesHardGate } from "@/lib/core/quality/quality";

export function VersionState({ version }: { version: Version }): ReactNode {
  const { ratings, blocked, approved } = version;
  return (
    <span className="inline-flex flex-wrap gap-1">
      {!ratings && <Badge>Unrated</Badge>}
      {ratings && !passesHardGate(ratings) && <Badge tone="fail">Hard-blocked</Badge>}
      {blocked && <Badge tone="fail">Blocked by a curator</Badge>}
      {approved && <Badge tone="pass">Approved</Badge>}
      {version.editedByModel && <Badge>Edited by a model</Badge>}
      {waitsForCurator(version) && <Badge tone="warn">Waits for a curator</Badge>}
    </span>
  );
}
