import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { singleton } from "./singleton";

const SLICE_MS = 15;
const POLL_MS = 5;
/** So that a stream of visitors slows bulk work, and cannot stop it. */
const MOST_POLLS = 100;

const state = singleton("give-way", () => ({ pages: 0, resumedAt: 0, bulkPolls: 0, inTurn: pLimit(1) }));

/** Counts a page or a retrieval on the embedded database as under way, until the returned function is called. */
export function pageStarted(): () => void {
  state.pages++;
  return () => {
    state.pages--;
  };
}

/** Jobs go in the order in which they asked, and requests are read between any two steps. */
function turnForBulk(): Promise<void> {
  // Counted, not timed: another step may block the event loop for longer than any deadline.
  const lastPoll = state.bulkPolls + MOST_POLLS;
  return state.inTurn(async () => {
    // A timer that is set before a long step could fire straight after it.
    await nextTurn();
    do await sleep(POLL_MS);
    while (state.pages > 0 && ++state.bulkPolls < lastPoll);
  });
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
