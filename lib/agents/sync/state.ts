import { readFileSync } from "node:fs";
import path from "node:path";
import { skillPath } from "@/lib/common/skill-id";
import type { Assignment, Verdict } from "@/lib/machines/schemas";
import { fields, parsed } from "@/lib/runs/transcripts/event";
import type { Places, Surveyed } from "./survey";

export interface Copy {
  version: string;
  files: string[];
}

export interface Hold {
  rule: string;
  message: string;
  /** Its id in the catalog, if it is there. */
  skill?: string;
}

export interface Examined extends Surveyed {
  realFolder: string;
  /** The name in its front matter, by which some agents know it. */
  ownName?: string;
  digest: string;
  synced: boolean;
  /** Rated on this machine, since the catalog lacks it. */
  passesHardGate?: boolean;
  held?: Hold;
}

/** All that one agent's sync remembers. With the server away, this is the policy. */
export interface SyncState {
  etag?: string;
  assignment?: Assignment;
  serverUrl?: string;
  /** What sync installed, by name. While one is being replaced, both the old and the new are listed. */
  installed: Record<string, Copy[]>;
  skills: Examined[];
  verdicts: Record<string, Verdict>;
  /** The switches that sync has turned off in the agent's settings, each with its earlier value. */
  switches: Record<string, string | null>;
  /** Folders in which the agent has started, and which have skills. */
  projects: string[];
  /** A folder of the user's own stands where a skill should be installed. */
  hasClashes?: boolean;
  /** By name, when sync last took away a skill, or a version that is held back. */
  withdrawn: Record<string, number>;
  /** Sync made the folder that it installs in, and these above it. */
  madeFolder?: string;
}

/** One agent on this machine that follows a deployment. */
export interface Follower {
  agent: string;
  places: Places;
  folder: string;
  deployment: string;
  machine: string;
}

export const stateFile = (folder: string): string => path.join(folder, "sync.json");

export function readState(folder: string): SyncState {
  const empty: SyncState = { installed: {}, skills: [], verdicts: {}, switches: {}, projects: [], withdrawn: {} };
  try {
    return { ...empty, ...fields(parsed(readFileSync(stateFile(folder), "utf8"))) };
  } catch {
    return empty;
  }
}

/** The held-back skills that the policy does something about. */
export function heldSkills({ assignment, skills }: SyncState): (Examined & { held: Hold })[] {
  return assignment && assignment.enforce !== "off"
    ? skills.filter((skill): skill is Examined & { held: Hold } => skill.held !== undefined)
    : [];
}

/** For the person, not for the model: the rule, and where to read more. */
export function describeHold(
  { name, origin, held }: Examined & { held: Hold },
  { assignment, serverUrl }: SyncState,
): string {
  const link = held.skill ? ` ${serverUrl}${skillPath(held.skill)}` : ` ${serverUrl}/upload/skills`;
  const done = assignment?.enforce === "block" ? "is turned off" : "is held back, though it still loads";
  return `The ${origin} skill ${name} ${done} (deployment ${assignment?.deployment}). ${held.message.replace(/\.$/, "")}.${link}`;
}
