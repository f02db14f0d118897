import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { singleton } from "./singleton";

const SLICE_MS = 15;
const POLL_MS = 5;
/** So that a stream of visitors slows bulk work, and cannot stop it. */
const MOST_POLLS = 100;

const state = singleton("give-way", () => ({ pages: 0, resumedAt: 0, bulkSteps: 0 }));

/** Counts a page or a retrieval on the embedded database as under way, until the returned function is called. */
export function pageStarted(): () => void {
  state.pages++;
  return () => {
    state.pages--;
  };
}

/** Counted, not timed: another step may block the event loop for longer than any deadline. */
async function turnForBulk(): Promise<void> {
  for (let polls = 1; ; polls++) {
    const stepsBefore = state.bulkSteps;
    await sleep(POLL_MS);
    // Timers that are due together fire with no request read between them, so a second job would add its step to the wait.
    if (state.bulkSteps === stepsBefore && state.pages === 0) break;
    if (polls === MOST_POLLS) break;
  }
  state.bulkSteps++;
}

/**
 * Lets waiting requests run, once long work has had its slice of time. Call it at every step, of a loop of queries too:
 * PGlite answers within the same turn, so awaiting it lets nobody in.
 *
 * A bulk write passes `toPages`, and also waits for the pages being rendered: a page makes a dozen reads in turn, and on
 * one connection each would wait out a step. Work that a page itself does must not, since it would wait for itself.
 */
export async function giveWay({ toPages = false } = {}): Promise<void> {
  if (toPages) await turnForBulk();
  else if (performance.now() - state.resumedAt > SLICE_MS) await nextTurn();
  else return;
  state.resumedAt = performance.now();
}

/** For a small write that nobody is watching: many of them together slow a page as a bulk write does. */
export async function afterPages(): Promise<void> {
  for (let polls = 0; state.pages > 0 && polls < MOST_POLLS; polls++) await sleep(POLL_MS);
}
