import { AppError } from "../errors";

const MIB = 1024 * 1024;

const LIMITS = {
  requestBytes: ["SKILLGAUGE_MAX_REQUEST_BYTES", 32 * MIB],
  requestRecords: ["SKILLGAUGE_MAX_REQUEST_RECORDS", 50_000],
  nesting: ["SKILLGAUGE_MAX_NESTING", 32],
  skillFiles: ["SKILLGAUGE_MAX_SKILL_FILES", 2_000],
  skillBytes: ["SKILLGAUGE_MAX_SKILL_BYTES", 25 * MIB],
  taskChars: ["SKILLGAUGE_MAX_TASK_CHARS", 20_000],
  reasonChars: ["SKILLGAUGE_MAX_REASON_CHARS", 1_000],
  keyRate: ["SKILLGAUGE_MAX_KEY_RATE", 6_000],
  addressRate: ["SKILLGAUGE_MAX_ADDRESS_RATE", 600],
  machineRate: ["SKILLGAUGE_MAX_MACHINE_RATE", 600],
  feedRate: ["SKILLGAUGE_MAX_FEED_RATE", 6_000],
  failedSignIns: ["SKILLGAUGE_MAX_FAILED_SIGN_INS", 10],
  openRequests: ["SKILLGAUGE_MAX_OPEN_REQUESTS", 1_000],
  costlyReads: ["SKILLGAUGE_MAX_COSTLY_READS", 3],
  threads: ["SKILLGAUGE_MAX_THREADS", 4],
  threadMemory: ["SKILLGAUGE_MAX_THREAD_MIB", 2048],
} as const;

export type LimitName = keyof typeof LIMITS;
export const LIMIT_NAMES = Object.keys(LIMITS) as LimitName[];

export function limit(name: LimitName): number {
  const [variable, fallback] = LIMITS[name];
  const text = process.env[variable];
  if (!text) return fallback;
  if (!/^[1-9]\d*$/.test(text))
    throw new AppError("invalid", `${variable} must be a whole number above 0, not "${text}".`);
  return Number(text);
}

/** Names a limit in a refusal: `describeLimit("nesting", "levels")` gives "32 levels (SKILLGAUGE_MAX_NESTING)". */
export function describeLimit(name: LimitName, unit: string): string {
  const value = limit(name);
  const amount =
    unit === "bytes" && value % MIB === 0 ? `${value / MIB} MiB` : `${value.toLocaleString("en-US")} ${unit}`;
  return `${amount} (${LIMITS[name][0]})`;
}
