import { setTimeout as sleep } from "node:timers/promises";
import { singleton } from "@/lib/common/singleton";

const POLL_MS = 5;
/** So that a stream of visitors slows bulk work, and cannot stop it. */
const MOST_POLLS = 100;

const pages = singleton("pages-in-flight", () => ({ count: 0 }));

/** Counts a page of the embedded database as being rendered, until the returned function is called. */
export function pageStarted(): () => void {
  pages.count++;
  return () => {
    pages.count--;
  };
}

/** Between two steps of bulk work. A page makes a dozen reads in turn, and on one connection each would wait out a step. */
export async function roomForPages(): Promise<void> {
  // Counted, not timed: another step may block the event loop for longer than any deadline.
  let polls = 0;
  do await sleep(POLL_MS);
  while (pages.count > 0 && ++polls < MOST_POLLS);
}
