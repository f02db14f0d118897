import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { dataDir } from "@/lib/common/settings/paths";
import { type Connection, readConnection } from "../machine/connection";
import type { Follower } from "../sync/state";
import { claudePlaces } from "./claude/places";
import { codexPlaces } from "./codex/places";
import { cursorPlaces } from "./cursor/places";
import { openCodePlaces } from "./opencode/places";

export const PLACES = { claude: claudePlaces, codex: codexPlaces, opencode: openCodePlaces, cursor: cursorPlaces };

export type Agent = keyof typeof PLACES;

export const AGENTS = Object.keys(PLACES) as Agent[];

export const stateFolderOf = (agent: Agent): string => path.join(PLACES[agent].home(), "skillgauge");
export const connectionFileOf = (agent: Agent): string => path.join(stateFolderOf(agent), "connection.json");

/** Undefined unless the agent is connected and follows a deployment. */
export function followerOf(
  agent: Agent,
  file = connectionFileOf(agent),
  { deployment, machine }: Partial<Connection> = readConnection(file) ?? {},
): Follower | undefined {
  return deployment && machine
    ? { agent, places: PLACES[agent], folder: path.dirname(file), deployment, machine }
    : undefined;
}

/** Hooks that an administrator hands out name a deployment and no connection, so the first of them writes one. */
export function managedConnection(agent: Agent, deployment: string): string {
  const file = connectionFileOf(agent);
  const before = readConnection(file);
  if (before?.deployment === deployment) return file;
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(
    file,
    JSON.stringify({
      ...(before ?? { dataDir: dataDir(), managed: true }),
      machine: before?.machine ?? randomUUID(),
      deployment,
    }),
    { mode: 0o600 },
  );
  return file;
}
