import { findServer } from "@/lib/client/client";
import { adoptConnection } from "../machine/connection";
import { askForAssignment, isDiskUnchanged } from "../sync/quick-check";
import { outcomeOf, type Synced } from "../sync/report";
import { readState } from "../sync/state";
import { AGENTS, connectionFileOf, followerOf } from "./followers";

const PATIENCE_MS = 5000;

/** How every agent stands, if none of them has anything to do. It makes one conditional request for each. */
export async function allInStep(): Promise<Synced[] | undefined> {
  const outcomes: Synced[] = [];
  for (const agent of AGENTS) {
    const follower = followerOf(agent);
    if (!follower) continue;
    adoptConnection(connectionFileOf(agent));
    const state = readState(follower.folder);
    if (!state.etag || state.hasClashes || !isDiskUnchanged(follower, state, process.cwd())) return undefined;
    const { status } = await askForAssignment(await findServer("reporter"), follower, state, PATIENCE_MS);
    if (status !== 304) return undefined;
    outcomes.push(outcomeOf(follower, state));
  }
  return outcomes.length > 0 ? outcomes : undefined;
}
