export const SORTS = ["default", "results", "confidence", "quality", "delta", "usage"] as const;
export type Sort = (typeof SORTS)[number];
