import { AppError } from "@/lib/common/errors";
import { describeLimit, limit } from "@/lib/common/settings/limits";
import { singleton } from "@/lib/common/singleton";

/** Each has room of its own, so that writers who wait for a lock leave retrieval alone, and strangers leave both. */
export type Lane = "writes with a key" | "reads with a key" | "requests without a key";

const open = singleton("open-requests", () => new Map<string, number>());

function add(counters: string[], change: number): void {
  for (const counter of counters) {
    const count = (open.get(counter) ?? 0) + change;
    if (count > 0) open.set(counter, count);
    else open.delete(counter);
  }
}

/** Counts a request as under way until the result is called, or refuses it. One caller gets half of the room at most. */
export function enter(lane: Lane, caller: string): () => void {
  const [most, own] = [limit("openRequests"), `${lane} ${caller}`];
  const isFull = (open.get(lane) ?? 0) >= most;
  if (isFull || (open.get(own) ?? 0) >= most / 2) {
    // Spread out, so that those refused together do not come back together.
    const retryAfter = 1 + Math.floor(3 * Math.random());
    const room = describeLimit("openRequests", `${lane} at once`);
    throw new AppError(
      "unavailable",
      `${isFull ? "The server is at" : "One caller may use only half of"} its capacity of ${room}. Try again in ${retryAfter} s.`,
      { retryAfter },
    );
  }
  add([lane, own], 1);
  return () => add([lane, own], -1);
}
