import { once } from "node:events";
import { appendFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { findServer } from "@/lib/client/client";
import type { Fields } from "@/lib/runs/transcripts/event";
import { startErrand } from "../machine/errand";
import type { HookDialect, HookEvent, Load } from "../machine/hook-event";
import { patienceMs } from "../machine/patience";
import { askForAssignment, isDiskUnchanged } from "./quick-check";
import { describeHold, type Examined, type Follower, heldSkills, readState, type SyncState } from "./state";

const ASKING_MS = patienceMs(1000);
/** An agent ends any hook after ten seconds. */
const SYNCING_MS = 7000;
/** Longer than a start takes to reach its first prompt. */
const JUST_NOW_MS = 15_000;
const REST_MS = 60_000;

/** Waits for a sync, though not for ever. */
async function synced({ agent, folder }: Follower, cwd: string, offline: boolean): Promise<SyncState> {
  const child = startErrand({ sync: { agent, cwd, offline, connection: path.join(folder, "connection.json") } });
  const waiting = new AbortController();
  await Promise.race([once(child, "exit"), sleep(SYNCING_MS, undefined, { signal: waiting.signal })]).finally(() =>
    waiting.abort(),
  );
  return readState(folder);
}

/** A server that hangs is left alone for a minute, so that it costs one wait and not one at every start. */
async function serverSays(follower: Follower, state: SyncState): Promise<"same" | "changed" | "away" | "slow"> {
  const resting = path.join(follower.folder, "resting");
  if (Date.now() - (statSync(resting, { throwIfNoEntry: false })?.mtimeMs ?? 0) < REST_MS) return "away";
  try {
    const { status } = await askForAssignment(await findServer("reporter"), follower, state, ASKING_MS);
    return status === 304 ? "same" : status === 200 ? "changed" : "away";
  } catch (error) {
    if ((error as Error).name !== "AbortError") return "away";
    writeFileSync(resting, "");
    return "slow";
  }
}

function untold({ folder, places }: Follower, state: SyncState, cwd: string): { notice?: string; markTold(): void } {
  const file = path.join(folder, "told.txt");
  const told = statSync(file, { throwIfNoEntry: false }) ? readFileSync(file, "utf8") : "";
  const keyOf = ({ digest, held }: Examined): string => `${digest} ${held?.rule} ${state.assignment?.enforce}\n`;
  const roots = places.roots(cwd);
  const fresh = heldSkills(state).filter(
    (skill) => !told.includes(keyOf(skill)) && roots.some((root) => skill.folder.startsWith(root.folder + path.sep)),
  );
  return {
    notice: fresh.length > 0 ? `Skillgauge: ${fresh.map((skill) => describeHold(skill, state)).join("\n")}` : undefined,
    markTold: () => fresh.length > 0 && appendFileSync(file, fresh.map(keyOf).join("")),
  };
}

/** Names under which nothing but held-back skills stand. */
function namesTurnedOff(state: SyncState): string[] {
  const nameOf = ({ ownName, name }: Examined): string => ownName ?? name;
  const allowed = new Set(state.skills.filter(({ held }) => !held).map(nameOf));
  return state.assignment?.enforce === "block"
    ? heldSkills(state)
        .map(nameOf)
        .filter((name) => !allowed.has(name))
    : [];
}

/** At the start of a conversation: one conditional request, and a sync only if the policy or the disk has changed. */
export async function onStart(
  dialect: HookDialect,
  follower: Follower,
  cwd: string,
  transcript?: string,
): Promise<object | undefined> {
  const before = readState(follower.folder);
  const asking = serverSays(follower, before);
  const [isUnchanged, server] = [await sleep(0).then(() => isDiskUnchanged(follower, before, cwd)), await asking];
  const changed = server === "changed" || !isUnchanged;
  const state = changed ? await synced(follower, cwd, server === "away" || server === "slow") : before;
  if (server === "slow")
    startErrand({
      sync: {
        agent: follower.agent,
        cwd,
        offline: false,
        isSlow: true,
        connection: path.join(follower.folder, "connection.json"),
      },
    });
  const { notice, markTold } = untold(follower, state, cwd);
  const { reply, isTold } = dialect.started({ notice, changed, off: namesTurnedOff(state), transcript });
  if (isTold) markTold();
  return reply;
}

/** The skill that the agent would load: by its folder where that is known, else the first of that name that it sees. */
function skillMeant(
  { skill, folder }: Load,
  { places }: Follower,
  { skills }: SyncState,
  cwd: string,
): Examined | undefined {
  if (folder) return skills.find((known) => known.folder === folder || known.realFolder === folder);
  const named = skills.filter(
    ({ name, ownName, origin }) =>
      name === skill || ownName === skill || (origin === "plugin" && `${name.split(":")[0]}:${ownName}` === skill),
  );
  return places
    .roots(cwd)
    .flatMap((root) => named.filter((known) => known.folder.startsWith(root.folder + path.sep)))[0];
}

/** Refuses a load that the policy holds back. A skill that has appeared or changed since the last sync is examined first. */
export async function guardLoads(
  dialect: HookDialect,
  follower: Follower,
  { loads, cwd = process.cwd() }: HookEvent,
  input: Fields,
): Promise<object | undefined> {
  let state = readState(follower.folder);
  const stale = loads.find(
    ({ skill, mayBeStale }) => mayBeStale && Date.now() - Number(state.withdrawn[skill]) < JUST_NOW_MS,
  );
  if (stale)
    return dialect.refuse(
      `The deployment ${follower.deployment} has just withdrawn this version of ${stale.skill}. Send the prompt again in a moment.`,
      input,
    );
  if (state.assignment?.enforce !== "block") return undefined;
  if (!isDiskUnchanged(follower, state, cwd))
    state = await synced(follower, cwd, /away|slow/.test(await serverSays(follower, state)));
  for (const load of loads) {
    const skill = skillMeant(load, follower, state, cwd);
    if (!skill?.held) continue;
    const forModel = "This skill is turned off on this machine by the team's policy. Do the task without it.";
    return dialect.refuse(
      load.invokedBy === "user" ? describeHold({ ...skill, held: skill.held }, state) : forModel,
      input,
    );
  }
}
