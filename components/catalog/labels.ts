import { withQuery } from "@/components/ui/link";
import { formatNumber } from "@/lib/common/format";
import { skillPath } from "@/lib/common/skill-id";
import {
  type Dimension,
  displayComposite,
  type Provenance,
  type Ratings,
  weightedSum,
} from "@/lib/core/quality/quality";

export const DIMENSION_LABELS: Record<Dimension, string> = {
  safety: "Safety",
  completeness: "Completeness",
  executability: "Executability",
  maintainability: "Maintainability",
  cost_awareness: "Cost awareness",
};

export const PROVENANCE_LABELS: Record<Provenance, string> = {
  vendor: "Vendor",
  team: "Team",
  community: "Community",
  agent: "Agent-generated",
};

export const VERSION_DECISIONS = [
  ["approve", "Approve"],
  ["block", "Block"],
  ["clear", "Take back"],
] as const;

export function formatRating(thousandths: number | null | undefined): string {
  return formatNumber(thousandths == null ? null : thousandths / 1000, 3);
}

export function formatComposite(ratings: Ratings | null): string {
  return formatNumber(ratings && displayComposite(weightedSum(ratings)), 3);
}

/** One version on a skill's page. `version` would be taken for the filter on runs, so the key is `digest`. */
export function versionHref(
  { slug, digest }: { slug: string; digest: string },
  tab: "quality" | "files",
  rest: Record<string, string | number> = {},
): string {
  return withQuery(skillPath(slug), { tab, digest: digest.slice(0, 12), ...rest });
}
