import { type Call, callApi, type Server } from "@/lib/client/client";
import type { FailedLoad, Sighting, SightingsReply } from "../uses/sighting";

const PER_REQUEST = 1000;

export async function sendUses(
  server: Server,
  uses: Sighting[],
  call: Call,
  failedLoads: FailedLoad[] = [],
): Promise<SightingsReply> {
  const total: SightingsReply = { accepted: 0, updated: 0, duplicates: 0, rejected: [], undecided: [] };
  for (let start = 0; start < Math.max(uses.length, failedLoads.length); start += PER_REQUEST) {
    const json = {
      uses: uses.slice(start, start + PER_REQUEST),
      failedLoads: failedLoads.slice(start, start + PER_REQUEST),
    };
    const reply = await callApi<SightingsReply>(server, "/uses", { ...call, json });
    for (const name of ["accepted", "updated", "duplicates"] as const) total[name] += reply[name];
    for (const rejection of reply.rejected) total.rejected.push({ ...rejection, index: start + rejection.index });
    total.undecided.push(...reply.undecided);
  }
  return total;
}
