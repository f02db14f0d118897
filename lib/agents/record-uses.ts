import type { IntakeResult } from "@/lib/decoding/raw-record";
import type { ExecutionRecord } from "@/lib/runs/record";

export type Intake = (records: ExecutionRecord[]) => Promise<IntakeResult>;

const TOKENS = ["inputTokens", "outputTokens", "totalTokens"];
/** What two honest witnesses of one use may measure differently. */
const MEASURED = [...TOKENS, "durationMs", "costUsd", "model", "agent"];

/**
 * Logs uses that a hook, a transcript, telemetry and the agent itself may all have seen. Where the stored run has
 * another measurement it keeps it, and the rest of the record still goes in. Only a different outcome or skill is refused.
 */
export async function recordUses(intake: Intake, records: ExecutionRecord[]): Promise<IntakeResult> {
  const total: IntakeResult = { accepted: 0, updated: 0, duplicates: 0, rejected: [] };
  let waiting = records.map((record, index) => ({ record, index }));
  while (waiting.length > 0) {
    const sent = waiting;
    const reply = await intake(sent.map(({ record }) => record));
    for (const name of ["accepted", "updated", "duplicates"] as const) total[name] += reply[name];
    waiting = [];
    for (const { index: place, field, message } of reply.rejected) {
      const { record, index } = sent[place] as (typeof sent)[number];
      if (field && MEASURED.includes(field) && record[field as keyof ExecutionRecord] != null) {
        const dropped = (TOKENS.includes(field) ? TOKENS : [field]).map((name) => [name, undefined]);
        waiting.push({ index, record: { ...record, ...Object.fromEntries(dropped) } });
      } else total.rejected.push({ index, field, message });
    }
  }
  return total;
}
