import { DAY_MS, parseDay, today } from "@/lib/common/days";
import { quote } from "@/lib/common/text";
import { type Conventions, GIVE_ORDER, Unreadable } from "./conventions";

const MONTHS = [
  "january",
  "february",
  "march",
  "april",
  "may",
  "june",
  "july",
  "august",
  "september",
  "october",
  "november",
  "december",
];
const CLOCK =
  /(?:T|,?\s+(?:at\s+)?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*([ap]\.?m\.?)?\s*(?:Z|UTC|GMT)?\s*(?:([+-])(\d\d?):?(\d\d)?)?$/i;
const SPREADSHEET_EPOCH_DAYS = 25_569;

type CalendarDay = [year: number, month: number, day: number];

function monthOf(name: string): number {
  return MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

function fullYear(digits: string): number {
  return Number(digits) + (digits.length === 2 ? 2000 : 0);
}

function readDate(text: string, conventions: Conventions): CalendarDay | "ambiguous" | null {
  const [, y, m, d] = /^(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text) ?? [];
  if (y) return [Number(y), Number(m), Number(d)];

  const [, first, mark, second, year] = /^(\d{1,2})([/.-])(\d{1,2})\2(\d{4}|\d\d)$/.exec(text) ?? [];
  if (year) {
    const [a, b] = [Number(first), Number(second)];
    const evident = a > 12 || a === b ? "dmy" : b > 12 ? "mdy" : undefined;
    // No country writes the month first with full stops.
    const order = conventions.dateOrder ?? evident ?? (mark === "." ? "dmy" : undefined);
    if (!order) return "ambiguous";
    return order === "dmy" ? [fullYear(year), b, a] : [fullYear(year), a, b];
  }

  const words = text.replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s+/i, "").replace(/(?<=\d)(st|nd|rd|th)\b/i, "");
  const named = (
    /^(?<day>\d{1,2})\.?[\s-]+(?<month>[a-z]{3,})\.?,?[\s-]+(?<year>\d{4}|\d\d)$/i.exec(words) ??
    /^(?<month>[a-z]{3,})\.?\s+(?<day>\d{1,2}),?\s+(?<year>\d{4})$/i.exec(words)
  )?.groups;
  return named ? [fullYear(named.year ?? ""), monthOf(named.month ?? ""), Number(named.day)] : null;
}

/** Milliseconds from UTC midnight, or NaN for a time that no clock shows. */
function readClock([
  ,
  hours,
  minutes,
  seconds = "0",
  fraction = "",
  half,
  sign,
  zoneHours,
  zoneMinutes = "0",
]: string[]): number {
  const [h, m, s] = [Number(hours), Number(minutes), Number(seconds)];
  if (h > (half ? 12 : 23) || m > 59 || s > 60 || Number(zoneHours) > 14 || Number(zoneMinutes) > 59) return Number.NaN;
  const hour = half ? (h % 12) + (/^p/i.test(half) ? 12 : 0) : h;
  const offset = sign ? (sign === "-" ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes)) : 0;
  return ((hour * 60 + m - offset) * 60 + s) * 1000 + Number(fraction.padEnd(3, "0").slice(0, 3));
}

/** Each unit's range covers the years 2001 to 2128, and the ranges lie far apart. */
function fromEpoch(count: number): number {
  if (count >= 36_892 && count < 83_000) return Math.round((count - SPREADSHEET_EPOCH_DAYS) * 86_400) * 1000;
  const perSecond = [1, 1e3, 1e6, 1e9].find((unit) => count >= 1e9 * unit && count < 5e9 * unit);
  return perSecond ? Math.round((count / perSecond) * 1000) : Number.NaN;
}

function readWritten(text: string, conventions: Conventions): number | "ambiguous" {
  if (/^\d+([.,]\d+)?$/.test(text) && !/^\d{8}$/.test(text)) return fromEpoch(Number(text.replace(",", ".")));
  const clock = CLOCK.exec(text);
  const date = readDate(clock ? text.slice(0, clock.index) : text, conventions);
  if (date === null || date === "ambiguous") return date ?? Number.NaN;
  const [year, month, day] = date;
  const midnight = new Date(Date.UTC(year, month - 1, day));
  if (midnight.getUTCMonth() !== month - 1 || midnight.getUTCDate() !== day || year < 1970) return Number.NaN;
  return midnight.getTime() + (clock ? readClock(clock) : 0);
}

/** Epoch milliseconds from ISO 8601, a written date, an epoch count or a spreadsheet's serial. No zone means UTC. */
export function readTime(value: unknown, conventions: Conventions = {}): number | Unreadable {
  const text = typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
  const time = text.length > 64 ? Number.NaN : readWritten(text, conventions);
  if (time === "ambiguous") {
    return new Unreadable(`${quote(value)} could have the day or the month first. ${GIVE_ORDER}`, true);
  }
  if (Number.isNaN(time)) return new Unreadable(`${quote(value)} is not a time. Write it like 2026-12-01T09:30:00Z`);
  return time > Date.now() + DAY_MS ? new Unreadable(`${quote(value)} is more than a day ahead`) : time;
}

/** A time of day with no date. */
export function isClock(value: unknown): value is string {
  return typeof value === "string" && /^\s*\d\d?:\d\d/.test(value);
}

/** Joins a date, already in ISO 8601, and the time of day from another column. */
export function withClock(date: string | null | undefined, clock: string): string | Unreadable {
  if (!date) return new Unreadable(`${quote(clock)} is a time of day, and the row has no date`);
  const time = readTime(`${date.slice(0, 10)} ${clock.trim()}`);
  if (time instanceof Unreadable) return time;
  const joined = new Date(time).toISOString();
  const agrees = Date.parse(date) % DAY_MS === 0 || date.slice(0, 16) === joined.slice(0, 16);
  return agrees ? joined : new Unreadable(`is given twice, as ${quote(date)} and ${quote(clock)}`);
}

const PLAIN_TIME = /^\d{4}-\d\d-\d\dT([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{3})?Z$/;
let lastPlainDay = "none";

/** A quick yes for the usual form: UTC in ISO 8601, on a real day that has begun. Logs repeat a day, so it is checked once. */
export function isPlainPastTime(value: unknown): value is string {
  if (typeof value !== "string" || !PLAIN_TIME.test(value)) return false;
  if (value.startsWith(lastPlainDay)) return true;
  const day = parseDay(value.slice(0, 10));
  if (day === null || day < 0 || day > today()) return false;
  lastPlainDay = value.slice(0, 10);
  return true;
}
