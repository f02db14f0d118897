import { withQuery } from "@/components/ui/link";
import type { EvaluationKind } from "@/db/schema/evaluations";
import type { Target } from "@/lib/evaluations/improve/schemas";

export const suitePath = (skill: string): string => withQuery("/evaluations/suite", { skill });

export const startPath = (kind: EvaluationKind, skill?: string, target?: Target): string =>
  withQuery("/evaluations/new", { kind, target, skill });
