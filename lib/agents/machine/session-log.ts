import { appendFileSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { fields, parsed } from "@/lib/runs/transcripts/event";
import { OPEN_FOR_PROMPTS } from "@/lib/runs/transcripts/uses";

export interface LoggedRun {
  id: string;
  skill: string;
  /** ISO 8601. */
  at: string;
}

/** How far the transcript has been read: from `offset` on it must be read again, since those turns may still grow. */
export interface Checkpoint {
  transcript: string;
  offset: number;
  size: number;
}

interface Entry {
  opened?: LoggedRun;
  reported?: string;
  prompted?: true;
  subagent?: string;
  checkpoint?: Checkpoint;
}

const ENDING = ".log";

/** What is remembered of one session. Lines are only ever appended, so hooks that run at once lose none. */
export class SessionLog {
  readonly runs = new Map<string, LoggedRun & { prompts: number; reported: boolean }>();
  readonly subagents = new Set<string>();
  checkpoint?: Checkpoint;

  private constructor(private readonly file: string) {
    try {
      for (const line of readFileSync(file, "utf8").split("\n")) this.take(fields(parsed(line)));
    } catch {
      // A new session has no log yet.
    }
  }

  static of(folder: string, session: string): SessionLog {
    return new SessionLog(path.join(folder, "sessions", `${session.replace(/[^\w-]/g, "_").slice(-120)}${ENDING}`));
  }

  /** Those written to within `ms`, the latest first. */
  static *recent(folder: string, ms: number): Generator<SessionLog> {
    const sessions = path.join(folder, "sessions");
    let files: { file: string; at: number }[];
    try {
      const names = readdirSync(sessions).filter((name) => name.endsWith(ENDING));
      files = names.map((name) => path.join(sessions, name)).map((file) => ({ file, at: statSync(file).mtimeMs }));
    } catch {
      return;
    }
    for (const { file, at } of files.sort((a, b) => b.at - a.at)) if (Date.now() - at < ms) yield new SessionLog(file);
  }

  /** The runs that the agent may still be reminded of. */
  get open(): LoggedRun[] {
    return [...this.runs.values()].filter(({ reported, prompts }) => !reported && prompts < OPEN_FOR_PROMPTS);
  }

  /** False where the disk refused it. */
  add(entry: Entry): boolean {
    this.take(entry);
    try {
      mkdirSync(path.dirname(this.file), { recursive: true, mode: 0o700 });
      // The first newline ends a line that a full disk cut short.
      appendFileSync(this.file, `\n${JSON.stringify(entry)}`, { mode: 0o600 });
      return true;
    } catch {
      return false;
    }
  }

  private take({ opened, reported, prompted, subagent, checkpoint }: Entry): void {
    if (opened && !this.runs.has(opened.id)) this.runs.set(opened.id, { ...opened, prompts: 0, reported: false });
    if (reported) Object.assign(this.runs.get(reported) ?? {}, { reported: true });
    if (prompted) for (const run of this.runs.values()) run.prompts++;
    if (subagent) this.subagents.add(subagent);
    this.checkpoint = checkpoint ?? this.checkpoint;
  }
}
