import { DAY_MS } from "@/lib/common/days";
import { formatDuration } from "@/lib/common/format";
import type { Status } from "./api";

const LONGEST_LAG_SECONDS = 120;

export interface Warning {
  title: string;
  advice: string;
}

/** What an operator should act on. */
export function statusWarnings(status: Status, now = Date.now()): Warning[] {
  const warnings: Warning[] = [];
  if (status.aggregation.lagSeconds > LONGEST_LAG_SECONDS) {
    warnings.push({
      title: `Scores are ${formatDuration(status.aggregation.lagSeconds * 1000)} behind`,
      advice: "The runs are stored. Check that a worker is running, and look for errors in its log.",
    });
  }
  const backupAge = now - Date.parse(status.lastBackup?.at ?? status.startedAt);
  if (status.database.driver === "embedded" && status.skills > 0 && backupAge > 2 * DAY_MS) {
    warnings.push({
      title: "No backup in the last two days",
      advice: "A power cut can damage the embedded database. Download a backup now.",
    });
  }
  for (const { name, lastError } of status.jobs)
    if (lastError) warnings.push({ title: `The job ${name} failed`, advice: lastError });
  return warnings;
}
