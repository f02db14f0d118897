import { execFile } from "node:child_process";
import { appendFileSync, mkdirSync } from "node:fs";
import path from "node:path";
import { type Fields, fields, parsed, text } from "@/lib/runs/transcripts/event";
import { openCodeSkill } from "@/lib/runs/transcripts/opencode-run";
import { isOwnTool } from "@/lib/runs/transcripts/own-tools";
import type { HookEvent } from "../../machine/hook-event";

export interface PluginSettings {
  /** The hook's program and arguments. */
  hook: [string, ...string[]];
  folder: string;
}

interface Session {
  parent?: string;
  /** The same id that the reader of `opencode run` gives the turn. */
  turn?: string;
  command?: string;
}

const HOOK_MS = 5000;

/** Keeps a journal of counts and skills in the form of `opencode run --format json`, and calls the hook. */
class Reporter {
  private readonly sessions = new Map<string, Session>();
  private readonly underWay = new Set<Promise<unknown>>();

  constructor(private readonly settings: PluginSettings) {}

  session(id: string): Session {
    if (!this.sessions.has(id)) this.sessions.set(id, {});
    return this.sessions.get(id) as Session;
  }

  root(id: string): string {
    const { parent } = this.session(id);
    return parent ? this.root(parent) : id;
  }

  private journal(id: string): string {
    const main = path.join(this.settings.folder, "sessions", this.root(id));
    return id === this.root(id) ? `${main}.jsonl` : path.join(main, "subagents", `${id}.jsonl`);
  }

  write(type: string, sessionID: string, rest: object): void {
    const file = this.journal(sessionID);
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    appendFileSync(file, `${JSON.stringify({ type, sessionID, timestamp: Date.now(), ...rest })}\n`, { mode: 0o600 });
  }

  /** Gives what the hook has to tell the model. */
  hook(id: string, event: Pick<HookEvent, "moment"> & Partial<HookEvent>): Promise<string | undefined> {
    const [[program, ...args], session] = [this.settings.hook, this.root(id)];
    const done = new Promise<string | undefined>((resolve) => {
      const child = execFile(program, args, { timeout: HOOK_MS }, (_, stdout) =>
        resolve(text(fields(parsed(stdout)).context)),
      );
      child.stdin?.on("error", () => {}).end(JSON.stringify({ session, transcript: this.journal(session), ...event }));
    });
    this.underWay.add(done);
    return done.finally(() => this.underWay.delete(done));
  }

  settle(): Promise<unknown> {
    return Promise.allSettled(this.underWay);
  }
}

function onPart(reporter: Reporter, { type, sessionID, messageID, tokens, cost, tool, state }: Fields): void {
  const id = String(sessionID);
  if (type === "step-start") {
    reporter.session(id).turn ??= `${id} ${messageID}`;
    reporter.write("step_start", id, { part: { messageID } });
  } else if (type === "step-finish") reporter.write("step_finish", id, { part: { tokens, cost } });
  else if (tool === "skill" || isOwnTool(text(tool) ?? "")) {
    const { status, input, output } = fields(state);
    if (status === "completed" || status === "error")
      reporter.write("tool_use", id, { part: { tool, state: { status, input, output } } });
  }
}

async function onEvent(reporter: Reporter, { type, properties }: Fields): Promise<void> {
  const { part, info, sessionID, error } = fields(properties);
  const id = String(sessionID ?? fields(info).id);
  if (type === "message.part.updated") onPart(reporter, fields(part));
  else if (type === "session.created") reporter.session(id).parent = text(fields(info).parentID);
  else if (type === "session.error" && sessionID) reporter.write("error", id, { error: { name: fields(error).name } });
  else if (type === "session.idle") await reporter.hook(id, { moment: id === reporter.root(id) ? "stop" : "end" });
}

async function onPrompt(reporter: Reporter, { message, parts }: { message: Fields; parts: Fields[] }): Promise<void> {
  const [id, messageID] = [String(message.sessionID), message.id];
  const [session, said] = [reporter.session(id), parts.find(({ type }) => type === "text")];
  const { folder } = openCodeSkill(text(said?.text) ?? "");
  // A command is a skill only if it has a skill's folder.
  const skill = folder && session.command;
  Object.assign(session, { turn: undefined, command: undefined });
  const parent = session.parent && reporter.session(reporter.root(id)).turn;
  const instructions = skill ? String(said?.text).split(folder)[0] + folder : undefined;
  reporter.write("prompt", id, { messageID, parent, model: fields(message.model).modelID, skill, text: instructions });
  if (session.parent && !skill) return;
  const loads = skill ? [{ skill, folder, invokedBy: "user" as const }] : [];
  const context = await reporter.hook(id, { moment: "prompt", turn: `${id} ${messageID}`, loads });
  // A synthetic part goes to the model, and is not shown.
  const partId = `${text(parts.at(-1)?.id) ?? "prt_"}skillgauge`;
  if (context) parts.push({ type: "text", text: context, synthetic: true, id: partId, sessionID: id, messageID });
}

async function onTool(reporter: Reporter, { tool, sessionID, args }: Fields, result: Fields): Promise<void> {
  const [id, skill] = [String(sessionID), tool === "skill" && text(fields(args).name)];
  if (!skill) return;
  const loads = [{ skill, folder: text(fields(result.metadata).dir), invokedBy: "model" as const }];
  const context = await reporter.hook(id, { moment: "load", turn: reporter.session(id).turn, loads });
  if (context) result.output = `${result.output}\n\n${context}`;
}

/** OpenCode fails the user's turn when a plugin throws. */
function harmless<Args extends unknown[]>(handle: (...args: Args) => unknown): (...args: Args) => Promise<void> {
  return async (...args) => {
    try {
      await handle(...args);
    } catch {
      // The use goes unreported.
    }
  };
}

export function createPlugin(settings: PluginSettings): object {
  const reporter = new Reporter(settings);
  return {
    event: harmless(({ event }: { event: Fields }) => onEvent(reporter, event)),
    "command.execute.before": harmless(({ sessionID, command }: Fields) =>
      Object.assign(reporter.session(String(sessionID)), { command }),
    ),
    "chat.message": harmless((_: Fields, output: Parameters<typeof onPrompt>[1]) => onPrompt(reporter, output)),
    "tool.execute.after": harmless((call: Fields, result: Fields) => onTool(reporter, call, result)),
    dispose: harmless(() => reporter.settle()),
  };
}
