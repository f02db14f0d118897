const FIELD_LABELS: Record<string, string> = {
  id: "Id",
  at: "Date and time",
  success: "Outcome",
  durationMs: "Duration in ms",
  costUsd: "Cost in USD",
};

/** A field as a page names it: `totalTokens` is "Total tokens". */
export function fieldLabel(field: string): string {
  const words = field.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return Object.hasOwn(FIELD_LABELS, field)
    ? (FIELD_LABELS[field] as string)
    : words.charAt(0).toUpperCase() + words.slice(1);
}

/** A reader's message, pointing to the page's controls instead of the command's flags. */
export function inPageWords(message: string): string {
  return message
    .replace(/Give the order: --date-order.*/, "Choose the date order on this page.")
    .replace(/Give the decimal mark: --decimal.*/, "Choose the decimal mark on this page.")
    .replace(/Give one with --skill OWNER\/NAME/, "Fill in Skill on this page")
    .replace(/with --model (\S+)\.$/, "by filling in Model with $1.");
}

export const uploadPath = (id: number): string => `/upload/history/${id}`;
