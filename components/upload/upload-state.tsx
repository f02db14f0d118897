import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { UploadListing } from "@/lib/uploads/schemas";

export function UploadState({ upload }: { upload: UploadListing }): ReactNode {
  const { state, accepted, updated, duplicates, refused, replacedBy } = upload;
  if (state === "replaced") return <Badge>Replaced by {replacedBy}</Badge>;
  if (state === "withdrawn") return <Badge>Withdrawn</Badge>;
  if (state === "partial") return <Badge tone="warn">Partial</Badge>;
  if (refused > 0 && accepted + updated + duplicates === 0) return <Badge tone="fail">All refused</Badge>;
  if (refused > 0) return <Badge tone="warn">Some refused</Badge>;
  return accepted + updated > 0 ? <Badge tone="accent">Stored</Badge> : <Badge>Nothing new</Badge>;
}
