import { fieldWords } from "@/components/ui/page-words";

const FIELD_LABELS: Record<string, string> = {
  id: "Id",
  at: "Date and time",
  success: "Outcome",
  durationMs: "Duration in ms",
  costUsd: "Cost in USD",
};

/** A field as a page names it: `totalTokens` is "Total tokens". */
export function fieldLabel(field: string): string {
  return Object.hasOwn(FIELD_LABELS, field) ? (FIELD_LABELS[field] as string) : fieldWords(field);
}

export const uploadPath = (id: number): string => `/upload/history/${id}`;
