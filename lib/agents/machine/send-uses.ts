import { type Call, callApi, type Server } from "@/lib/client/client";
import type { IntakeResult } from "@/lib/decoding/raw-record";
import type { ExecutionRecord } from "@/lib/runs/record";
import { recordUses } from "../record-uses";

const BATCH_RECORDS = 1000;

export function sendUses(server: Server, records: ExecutionRecord[], call: Call): Promise<IntakeResult> {
  return recordUses(async (all) => {
    const total: IntakeResult = { accepted: 0, updated: 0, duplicates: 0, rejected: [] };
    for (let start = 0; start < all.length; start += BATCH_RECORDS) {
      const json = all.slice(start, start + BATCH_RECORDS);
      const reply = await callApi<IntakeResult>(server, "/executions", { ...call, json });
      for (const name of ["accepted", "updated", "duplicates"] as const) total[name] += reply[name];
      for (const rejection of reply.rejected) total.rejected.push({ ...rejection, index: start + rejection.index });
    }
    return total;
  }, records);
}
