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

export function formatPercent(fraction: Figure, digits = 0): string {
  return fraction == null ? MISSING : `${formatNumber(fraction * 100, digits)}%`;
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
