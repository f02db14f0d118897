import { withQuery } from "@/components/ui/link";

export const suitePath = (skill: string): string => withQuery("/evaluations/suite", { skill });

export const startPath = (kind: "triggers" | "improvement", skill: string): string =>
  withQuery("/evaluations/new", { kind, skill });
