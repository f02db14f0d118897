import { stat } from "node:fs/promises";
import { formatNumber } from "@/lib/common/format";
import { note } from "@/lib/common/terminal";
import { plural } from "@/lib/common/text";
import type { ExecutionRecord } from "@/lib/runs/record";
import { FORMATS } from "@/lib/runs/transcripts/formats";
import type { Transcript } from "@/lib/runs/transcripts/read-transcript";
import { usesOf } from "@/lib/runs/transcripts/uses";

export interface TranscriptOptions {
  /** ISO 8601. */
  at?: string;
  success?: boolean;
}

/** A transcript's runs, with a word on stderr about whatever was assumed or left out. */
export async function transcriptRuns(
  { name, file, quiet }: { name: string; file: string; quiet: boolean },
  { format, agent, turns, totals, unreadable }: Transcript,
  options: TranscriptOptions,
): Promise<ExecutionRecord[]> {
  const uses = turns.flatMap((turn) => usesOf(turn, agent));
  if (uses.length > 0 || !quiet) {
    const [input, cached, output] = [totals.inputTokens, totals.cacheReadTokens, totals.outputTokens].map((count) =>
      formatNumber(count),
    );
    const tokens =
      totals.inputTokens > 0
        ? `in all ${input} tokens in (${cached} read from cache), ${output} out`
        : "no token counts";
    note(
      `${name}: ${plural(uses.length, "skill use")} in ${plural(turns.length, "turn")}; ${tokens} (${FORMATS[format].title}).`,
    );
  }
  if (unreadable.count > 0)
    note(
      `${name}: skipped ${plural(unreadable.count, "line")} cut off or not JSON, first at line ${unreadable.lines[0]}.`,
    );
  const at = options.at ?? (await stat(file)).mtime.toISOString();
  if (uses.some(({ record }) => !record.at))
    note(
      `${name}: it has no times, so its runs are dated ${at}, from ${options.at ? "--at" : "the file's time; --at gives another"}.`,
    );
  return uses.map(({ record, reported }) => ({
    ...record,
    at: record.at ?? at,
    success: reported ? null : (options.success ?? null),
  }));
}
