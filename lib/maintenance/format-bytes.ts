import { formatNumber } from "@/lib/common/format";

const UNITS = ["bytes", "KiB", "MiB", "GiB", "TiB"];

export function formatBytes(bytes: number): string {
  const step = Math.min(UNITS.length - 1, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${formatNumber(bytes / 1024 ** step, step === 0 ? 0 : 1)} ${UNITS[step]}`;
}
