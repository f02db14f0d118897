import { execFile } from "node:child_process";
import { appendFileSync, mkdirSync } from "node:fs";
import path from "node:path";
import { type Fields, fields, parsed, text } from "@/lib/runs/transcripts/event";
import { openCodeSkill } from "@/lib/runs/transcripts/opencode-run";
import { isOwnTool } from "@/lib/runs/transcripts/own-tools";
import type { HookEvent } from "../../machine/hook-event";
import { releaseInstallLock } from "./install-lock";

export interface PluginSettings {
  /** The hook's program and arguments. */
  hook: [string, ...string[]];
  folder: string;
  follows?: boolean;
}

interface Session {
  parent?: string;
  /** The same id that the reader of `opencode run` gives the turn. */
  turn?: string;
  command?: string;
}

/** Until its screen is there to show it. */
const TOAST_AFTER_MS = 2000;
const HOOK_MS = 10_000;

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

  hook(id: string, event: Pick<HookEvent, "moment"> & Partial<HookEvent>): Promise<Fields> {
    const [[program, ...args], session] = [this.settings.hook, this.root(id)];
    const done = new Promise<Fields>((resolve) => {
      const child = execFile(program, args, { timeout: HOOK_MS }, (_, stdout) => resolve(fields(parsed(stdout))));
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
  const { context } = await reporter.hook(id, {
    moment: "prompt",
    prompt: skill || session.parent ? undefined : text(said?.text),
    turn: `${id} ${messageID}`,
    loads,
  });
  // A synthetic part goes to the model, and is not shown.
  const partId = `${text(parts.at(-1)?.id) ?? "prt_"}skillgauge`;
  if (context) parts.push({ type: "text", text: context, synthetic: true, id: partId, sessionID: id, messageID });
}

async function onTool(reporter: Reporter, { tool, sessionID, args }: Fields, result: Fields): Promise<void> {
  const [id, skill] = [String(sessionID), tool === "skill" && text(fields(args).name)];
  if (!skill) return;
  const loads = [{ skill, folder: text(fields(result.metadata).dir), invokedBy: "model" as const }];
  const { context } = await reporter.hook(id, { moment: "load", turn: reporter.session(id).turn, loads });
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

type Toast = { tui?: { showToast(toast: object): Promise<unknown> } };

/** The hooks that apply a deployment's policy. OpenCode reads its skills only after its plugins have started. */
async function policyHooks(
  reporter: Reporter,
  cwd: string | undefined,
  client?: Toast,
): Promise<{ config: unknown; guard(skill: unknown, invokedBy: "user" | "model"): Promise<void> }> {
  const { notice, off } = await reporter.hook("start", { moment: "start", cwd });
  if (notice)
    setTimeout(
      () => client?.tui?.showToast({ body: { message: notice, variant: "warning" } }).catch(() => {}),
      TOAST_AFTER_MS,
    ).unref();
  return {
    config: harmless((config: Fields) => {
      if (!Array.isArray(off) || off.length === 0) return;
      const general = (rule: unknown): Fields => (typeof rule === "string" ? { "*": rule } : fields(rule));
      const permission = general(config.permission);
      config.permission = {
        ...permission,
        skill: { ...general(permission.skill), ...Object.fromEntries(off.map((name) => [name, "deny"])) },
      };
    }),
    // A permission does not stop a typed skill. Throwing does.
    async guard(skill, invokedBy) {
      const { refused } = await reporter.hook("start", {
        moment: "loading",
        cwd,
        loads: [{ skill: String(skill), invokedBy }],
      });
      if (refused) throw new Error(String(refused));
    },
  };
}

/** One process starts the plugin once for each project. */
let isExitWatched = false;

export async function createPlugin(
  settings: PluginSettings,
  { directory, client }: { directory?: string; client?: Toast } = {},
): Promise<object> {
  const reporter = new Reporter(settings);
  if (!isExitWatched) process.once("exit", () => releaseInstallLock(path.dirname(settings.folder)));
  isExitWatched = true;
  const policy = settings.follows ? await policyHooks(reporter, directory, client) : undefined;
  return {
    config: policy?.config,
    event: harmless(({ event }: { event: Fields }) => onEvent(reporter, event)),
    async "command.execute.before"({ sessionID, command }: Fields) {
      await policy?.guard(command, "user");
      reporter.session(String(sessionID)).command = text(command);
    },
    async "tool.execute.before"({ tool }: Fields, { args }: Fields) {
      if (tool === "skill") await policy?.guard(fields(args).name, "model");
    },
    "chat.message": harmless((_: Fields, output: Parameters<typeof onPrompt>[1]) => onPrompt(reporter, output)),
    "tool.execute.after": harmless((call: Fields, result: Fields) => onTool(reporter, call, result)),
    dispose: harmless(() => reporter.settle()),
  };
}
