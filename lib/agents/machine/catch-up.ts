import { statSync } from "node:fs";
import { readFrom } from "@/lib/runs/transcripts/read-part";
import { subagentFiles } from "@/lib/runs/transcripts/subagent-files";
import type { Turn } from "@/lib/runs/transcripts/turn";
import { failedLoadsIn, OPEN_FOR_PROMPTS, type Use, usesIn } from "@/lib/runs/transcripts/uses";
import type { FailedLoad } from "../uses/sighting";
import type { Checkpoint, SessionLog } from "./session-log";

export interface News {
  uses: Use[];
  failedLoads: FailedLoad[];
  /** To be saved once the rest is safe. */
  checkpoint: Checkpoint;
}

function subagentTurns(files: Iterable<string>, since = 0): Turn[] {
  const changed = [...new Set(files)].filter(
    (file) => (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? -1) >= since,
  );
  return changed.flatMap((file) => readFrom(file, 0)?.turns.filter(({ parent }) => parent) ?? []);
}

/** The uses in the part of a transcript that is new, or that may have grown since it was last read. */
export function catchUp(transcript: string, log: SessionLog): News | undefined {
  const [{ size }, before] = [statSync(transcript), log.checkpoint];
  const part = readFrom(transcript, before?.transcript === transcript && before.size <= size ? before.offset : 0);
  if (!part) return undefined;
  const { turns, agent, offsets } = part;
  const subagents = subagentTurns([...subagentFiles(transcript), ...log.subagents], turns[0]?.startedAt);
  const uses = usesIn(turns, agent, subagents);
  const now = Date.now();
  const failedLoads = failedLoadsIn([...turns, ...subagents]).map((load) => ({
    ...load,
    at: new Date(load.at ?? now).toISOString(),
  }));
  const isOpen = (turn: Turn, place: number): boolean =>
    place >= turns.length - 1 - OPEN_FOR_PROMPTS && uses.some((use) => use.turn === turn && !use.reported);
  const oldestOpen = turns.findIndex(isOpen);
  const offset = offsets.at(oldestOpen < 0 ? -1 : oldestOpen) ?? 0;
  return { uses, failedLoads, checkpoint: { transcript, offset, size } };
}
