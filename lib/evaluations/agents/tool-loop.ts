import { generateText, stepCountIs, type ToolSet, tool } from "ai";
import pLimit from "p-limit";
import { z } from "zod";
import { messageOf } from "@/lib/common/errors";
import { patience } from "@/lib/model/call-model";
import { PROVIDER_RETRIES } from "@/lib/model/configured-model";
import { providerError } from "@/lib/model/provider-error";
import { addUsage, NO_USAGE } from "@/lib/model/usage";
import { clip } from "../clip";
import type { Context } from "../context";
import { faultOf, Halt } from "../halt";
import type { Finished } from "../sandbox/run-process";
import { describeRun, type Workspace } from "../sandbox/sandbox";
import type { Agent } from "./agent-name";
import { keepingTurns, type SolvePlace } from "./kept-turns";
import { endpointModel } from "./models";
import { newSession, type Session, SHARED_SKILLS_FOLDER, type Watcher } from "./session";

const MOST_CHARS_SHOWN = 40_000;
const LONGEST_COMMAND = 30_000;
const CONTEXT_FULL =
  /context[ _-]?(length|window|size|limit)|maximum context|too (long|large|many tokens)|token count.*exceeds/i;

const SYSTEM = `You are an agent working alone in a Linux folder. Do the user's task with the tools, and leave your results as files in that folder. Nobody can answer questions. Each command runs in a new shell, and background processes end with it. When you are done, reply with a short account of the result.`;

interface Brief {
  prompt: string;
  /** The list of skills that it may read. */
  installed: string | null;
  place: SolvePlace;
  stopsAt?: Watcher;
}

type Act = (tool: string, input: string, run: (timeoutMs: number) => Promise<Finished>) => Promise<string>;

function toolsFor(workspace: Workspace, act: Act): ToolSet {
  return {
    bash: tool({
      description: "Runs a shell command in the working folder.",
      inputSchema: z.object({ command: z.string().max(LONGEST_COMMAND) }),
      execute: ({ command }) => act("bash", command, (timeoutMs) => workspace.shell(command, { timeoutMs })),
    }),
    write_file: tool({
      description: "Creates or replaces a text file.",
      inputSchema: z.object({ path: z.string().max(1000), content: z.string() }),
      execute: ({ path, content }) => {
        const argv = ["/bin/sh", "-c", 'mkdir -p -- "$(dirname -- "$1")" && cat > "$1"', "sh", path];
        return act("write_file", path, (timeoutMs) => workspace.run(argv, { input: content, timeoutMs }));
      },
    }),
  };
}

/** Agents list their skills by themselves, so the built-in one does too. */
export function skillListing(skills: { name: string; description: string }[]): string {
  const lines = skills.map(({ name, description }) => `- ${SHARED_SKILLS_FOLDER}/${name}/SKILL.md: ${description}`);
  return ["Skills that you may read when one fits:", ...lines].join("\n");
}

/**
 * The built-in solver. The model is called from outside the sandbox, so the sandbox needs no network and no key. Only
 * its commands use up its time: a slow or busy provider can make a solve an error, but never a worse one.
 */
export async function runToolLoop(
  context: Context,
  agent: Agent,
  workspace: Workspace,
  { prompt, installed, place, stopsAt }: Brief,
): Promise<Session> {
  const { timeoutSeconds, maxTurns } = context.settings;
  const session = { ...newSession(), ...NO_USAGE };
  const spent = { turns: 0, modelMs: 0, commandMs: 0 };
  const inTurn = pLimit(1);
  let wasStopped = false;
  const isOver = (): boolean => wasStopped || session.error !== null || session.ended !== "finished";
  const act: Act = (name, input, run) =>
    inTurn(async () => {
      // Every call of the last reply is shown to the watcher, since one reply may make several choices.
      if (stopsAt?.({ tool: name, input })) wasStopped = true;
      if (isOver()) return "[stopped]";
      const start = performance.now();
      const finished = await run(Math.max(1, timeoutSeconds * 1000 - spent.commandMs)).catch((error: unknown) => {
        session.error = messageOf(error);
      });
      spent.commandMs += performance.now() - start;
      if (finished?.cut === "out_of_time" || finished?.cut === "too_much_disk") session.ended = finished.cut;
      const output = finished ? describeRun(finished) : "[stopped]";
      session.actions.push({ tool: name, input, output });
      return clip(output, MOST_CHARS_SHOWN);
    });
  const model = keepingTurns(context, endpointModel(context, agent), place, (ms) => {
    spent.turns++;
    spent.modelMs += ms;
  });
  context.outages.check(model.modelId);
  try {
    const { toolCalls, finishReason } = await generateText({
      model,
      system: [SYSTEM, installed].filter(Boolean).join("\n\n"),
      prompt,
      tools: toolsFor(workspace, act),
      stopWhen: [stepCountIs(maxTurns), isOver],
      abortSignal: context.signal,
      providerOptions: patience(timeoutSeconds * 1000),
      maxRetries: PROVIDER_RETRIES,
      onStepFinish({ usage, text }) {
        Object.assign(session, addUsage(session, usage), { answer: text || session.answer });
      },
    });
    context.signal.throwIfAborted();
    if (finishReason === "content-filter") session.ended = "failed";
    if (!isOver() && toolCalls.length > 0) session.ended = "out_of_turns";
  } catch (error) {
    await inTurn(async () => {});
    context.signal.throwIfAborted();
    if (error instanceof Halt) throw error;
    const failure = providerError(error, model);
    failure.message = context.sandbox.mask(failure.message);
    const { providerStatus, wasCut } = failure.extra;
    if (providerStatus === undefined && !wasCut) context.meter.check();
    if (spent.turns === 0) context.outages.failed(model.modelId, failure);
    // A solver that fills its context has failed; its provider has not.
    const isOwnFault = spent.turns > 0 && providerStatus === 400 && CONTEXT_FULL.test(failure.message);
    session.ended = wasCut ? "cut_off" : "failed";
    session.error = isOwnFault ? null : faultOf(failure);
  }
  return { ...session, durationMs: Math.round(spent.modelMs + spent.commandMs) };
}
