/** A UTC day, as the number of days since 1970-01-01. */
export type Day = number;

export const DAY_MS = 86_400_000;
export const WINDOW_DAYS = 90;

export function dayOf(epochMs: number): Day {
  return Math.floor(epochMs / DAY_MS);
}

export function today(): Day {
  return dayOf(Date.now());
}

export function formatDay(day: Day): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10);
}

/** Null unless the text is a real calendar day written YYYY-MM-DD. */
export function parseDay(text: string): Day | null {
  if (!/^\d{4}-\d\d-\d\d$/.test(text)) return null;
  const day = dayOf(Date.parse(text));
  return Number.isFinite(day) && formatDay(day) === text ? day : null;
}

/** The first of the 90 days that end with `day`. */
export function windowStart(day: Day): Day {
  return day - WINDOW_DAYS + 1;
}
