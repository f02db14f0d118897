export const MISSING = "–";

type Figure = number | null | undefined;

const fixedFormats = new Map<number, Intl.NumberFormat>();
const compactFormat = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

export function formatNumber(value: Figure, digits = 0): string {
  if (value == null) return MISSING;
  const format =
    fixedFormats.get(digits) ??
    new Intl.NumberFormat("en-US", {
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
      signDisplay: "negative",
    });
  fixedFormats.set(digits, format);
  return format.format(value).replace("-", "−");
}

export function formatSigned(value: Figure, digits = 1): string {
  const text = formatNumber(value, digits);
  return value != null && value > 0 && /[1-9]/.test(text) ? `+${text}` : text;
}

/** A score's "61–74", or a difference's "−2.0 to +5.5", where a dash would read as a sign. */
export function formatInterval(
  [low, high]: readonly [number, number],
  { signed = false, digits }: { signed?: boolean; digits?: number } = {},
): string {
  return signed
    ? `${formatSigned(low, digits)} to ${formatSigned(high, digits)}`
    : `${formatNumber(low, digits)}–${formatNumber(high, digits)}`;
}

/** Only all is "100%", and only none is "0%": a share that would round to either gets more decimals. */
export function formatPercent(fraction: Figure, digits = 0): string {
  if (fraction == null) return MISSING;
  const gap = 100 * Math.min(fraction, 1 - fraction);
  let places = digits;
  while (gap > 1e-9 && gap * 10 ** places < 0.5001) places++;
  return `${formatNumber(fraction * 100, places)}%`;
}

export function formatCompact(value: Figure): string {
  return value == null ? MISSING : compactFormat.format(value);
}

export function formatDuration(ms: Figure): string {
  if (ms == null) return MISSING;
  if (ms < 1000) return `${Math.round(ms)} ms`;
  return ms < 120_000 ? `${formatNumber(ms / 1000, 1)} s` : `${formatNumber(ms / 60_000, 1)} min`;
}

/** To the minute, in UTC. */
export function formatTime(time: Date | string | number | null | undefined): string {
  return time == null ? MISSING : new Date(time).toISOString().slice(0, 16).replace("T", " ");
}

/** A typed decimal with a point, where it had a comma. "1,000" could mean either, so it stays, and is no number. */
export function withDecimalPoint(typed: string): string {
  const text = typed.trim();
  return /^\d*,\d*$/.test(text) && !/^[1-9]\d{0,2},\d{3}$/.test(text) ? text.replace(",", ".") : text;
}

/** Rounds each part up or down so that, as written, they add up to `total` as written. */
export function partsThatAddUp(parts: number[], total: number, digits: number): number[] {
  const scale = 10 ** digits;
  const units = parts.map((part) => Math.floor(part * scale + 1e-6));
  const short = Math.round(Number(total.toFixed(digits)) * scale) - units.reduce((sum, unit) => sum + unit, 0);
  const raised = parts
    .map((part, at) => ({ at, rest: part * scale - (units[at] as number) }))
    .sort((a, b) => b.rest - a.rest)
    .slice(0, Math.max(0, short));
  return units.map((unit, at) => (unit + Number(raised.some((one) => one.at === at))) / scale);
}
