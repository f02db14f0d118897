import { withQuery } from "@/components/ui/link";

export const suitePath = (skill: string): string => withQuery("/evaluations/suite", { skill });
