import { clip } from "../clip";
import type { Context } from "../context";
import type { Finished } from "../sandbox/run-process";
import { describeRun, type Workspace } from "../sandbox/sandbox";
import { type Agent, agentNamed } from "./agent-name";
import { claudeCode } from "./claude-code";
import { codex } from "./codex";
import { newSession, type Preset, type Session, type Watcher } from "./session";

export const PRESETS: Partial<Record<Agent["kind"], Preset>> = { "claude-code": claudeCode, codex };

export const programsOf = (agents: string[]): string[] => [
  ...new Set(agents.flatMap((name) => PRESETS[agentNamed(name).kind]?.program ?? [])),
];

const TRANSCRIPT_BYTES = 32 * 1024 * 1024;
const LONGEST_SILENCE_MS = 60_000;
const CANNOT_RUN = [126, 127];

function eventsOf(stdout: string): unknown[] {
  return stdout.split("\n").flatMap((line) => {
    try {
      return [JSON.parse(line)];
    } catch {
      return [];
    }
  });
}

function presetSession(preset: Preset, finished: Finished, timeoutSeconds: number): Session {
  const events = eventsOf(finished.stdout);
  const [session, state] = [preset.read(events), preset.stateAfter(events)];
  const wasSilent = finished.silentMs >= Math.min(LONGEST_SILENCE_MS, (timeoutSeconds * 1000) / 4);
  if (finished.cut === "out_of_time" && (state === "retrying" || (state === "waiting" && wasSilent))) {
    const error = `The provider of ${preset.program} was not answering when the ${timeoutSeconds} s ran out.`;
    return { ...session, ended: finished.cut, error };
  }
  const didWork = session.actions.length > 0 || session.answer !== "";
  if (finished.cut && didWork) return { ...session, ended: finished.cut, error: null };
  const ending = clip(describeRun({ ...finished, stdout: "" }), 1000);
  return { ...session, error: session.error && `${preset.program} broke: ${session.error} ${ending}` };
}

function plainSession(finished: Finished): Session {
  return {
    ...newSession(),
    answer: finished.stdout,
    ended: finished.cut ?? (finished.code === 0 ? "finished" : "failed"),
    error: CANNOT_RUN.includes(finished.code ?? 0)
      ? `The command cannot run: ${clip(describeRun(finished), 1000)}`
      : null,
  };
}

interface Watch {
  stopsAt: Watcher;
  /** About how much the agent adds to the prompt, to charge a session that is ended before it reports its usage. */
  contextChars: number;
}

/** Runs a preset, or the user's own command, on one prompt, and charges for it. */
export async function runCommand(
  context: Pick<Context, "settings" | "meter">,
  agent: Agent,
  workspace: Workspace,
  prompt: string,
  watch?: Watch,
): Promise<Session> {
  const { settings, meter } = context;
  meter.check();
  const preset = PRESETS[agent.kind];
  let wasStopped = false;
  const until = (line: string): boolean => {
    wasStopped ||= eventsOf(line).some((event) => preset?.calls(event).some((call) => watch?.stopsAt(call)));
    return wasStopped;
  };
  const options = { input: prompt, outputBytes: TRANSCRIPT_BYTES, until: watch && until };
  const start = performance.now();
  const finished = preset
    ? await workspace.run([preset.program, ...preset.args(agent.model, settings.maxTurns)], options)
    : await workspace.shell(settings.command ?? "", options);
  const session = preset ? presetSession(preset, finished, settings.timeoutSeconds) : plainSession(finished);
  if (wasStopped)
    Object.assign(session, { ended: "finished", error: null }, preset?.usageSoFar?.(eventsOf(finished.stdout)));
  const durationMs = Math.round(performance.now() - start);
  await meter.charge({
    ...session,
    model: agent.model,
    chars: { input: prompt.length + (watch?.contextChars ?? 0), output: finished.stdout.length },
  });
  return { ...session, durationMs };
}
