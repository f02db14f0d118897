import { closeSync, openSync, readSync, statSync } from "node:fs";
import path from "node:path";
import { messageOf } from "@/lib/common/errors";
import { UseGatherer } from "@/lib/runs/transcripts/gather-uses";
import { readTranscript } from "@/lib/runs/transcripts/read-transcript";
import { type Activation, newTurn, type Turn } from "@/lib/runs/transcripts/turn";
import { type Agent, PLACES } from "../clients/followers";
import { filesUnder } from "../sync/survey";

/** Where in its home an agent saves its sessions. The other agents keep theirs in databases. */
const SESSIONS: Partial<Record<Agent, string[]>> = { claude: ["projects"], codex: ["sessions", "archived_sessions"] };
const PIECE_BYTES = 48 * 1024;

export interface SessionFile {
  file: string;
  agent: Agent;
  bytes: number;
}

export function sessionFiles(): SessionFile[] {
  return (Object.entries(SESSIONS) as [Agent, string[]][]).flatMap(([agent, names]) =>
    names.flatMap((name) => {
      const folder = path.join(PLACES[agent].home(), name);
      return filesUnder(folder)
        .filter((inside) => /\.jsonl(\.gz|\.zst)?$/.test(inside))
        .sort()
        .map((inside) => path.join(folder, inside))
        .map((file) => ({ file, agent, bytes: statSync(file, { throwIfNoEntry: false })?.size ?? 0 }));
    }),
  );
}

export interface PastUse extends Pick<Activation, "skill" | "invokedBy" | "folder" | "at"> {
  agent: Agent;
}

export interface History {
  uses: PastUse[];
  /** How many transcripts of each agent were read. */
  read: Map<Agent, number>;
  /** When the earliest turn began. */
  since?: number;
  /** Files that were skipped, in whole or in part. */
  problems: { file: string; message: string }[];
}

/** Reads without the thread pool, whose round trips would cost as much as the parsing. */
function* piecesOf(file: string, onRead: (bytes: number) => void): Generator<Uint8Array> {
  const handle = openSync(file, "r");
  try {
    for (let read = 0; ; ) {
      const piece = Buffer.allocUnsafe(PIECE_BYTES);
      const size = readSync(handle, piece);
      if (size === 0) return;
      read += size;
      onRead(read);
      yield piece.subarray(0, size);
    }
  } finally {
    closeSync(handle);
  }
}

/** All that counting uses needs. It is a copy, since a piece cut from a long text would keep that text in memory. */
function stripped({ id, parent, activations }: Turn): Turn {
  const kept = activations.map((activation) => ({ ...activation, text: undefined }));
  return structuredClone({ ...newTurn(id), parent, activations: kept });
}

/** Each use in these files once, even where a fork or a subagent repeats it. `onRead` is given the bytes so far. */
export async function readHistory(files: SessionFile[], onRead: (bytes: number) => void = () => {}): Promise<History> {
  const gatherer = new UseGatherer<Agent>();
  const history: Omit<History, "uses"> = { read: new Map(), problems: [] };
  let done = 0;
  for (const { file, agent, bytes } of files) {
    const source = piecesOf(file, (read) => onRead(done + Math.min(bytes, read)));
    try {
      const transcript = await readTranscript(source);
      if (!transcript) continue;
      history.read.set(agent, (history.read.get(agent) ?? 0) + 1);
      for (const { startedAt } of transcript.turns)
        if (startedAt) history.since = Math.min(startedAt, history.since ?? startedAt);
      const { count, lines } = transcript.unreadable;
      if (count > 0)
        history.problems.push({ file, message: `Lines cut off or not JSON: ${count}, first at line ${lines[0]}.` });
      const turns = transcript.turns.filter(({ activations }) => activations.length > 0).map(stripped);
      gatherer.add({ ...transcript, turns }, agent);
    } catch (error) {
      history.problems.push({ file, message: messageOf(error) });
    } finally {
      source.return(undefined);
      done += bytes;
    }
  }
  onRead(done);
  const uses = gatherer.uses().map(({ activation: { skill, invokedBy, folder, at }, origin }) => ({
    skill,
    invokedBy,
    folder,
    at,
    agent: origin,
  }));
  return { ...history, uses };
}
