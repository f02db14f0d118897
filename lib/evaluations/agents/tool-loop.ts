import { generateText, stepCountIs, type ToolSet, tool } from "ai";
import pLimit from "p-limit";
import { z } from "zod";
import { PROVIDER_RETRIES } from "@/lib/model/configured-model";
import { providerError } from "@/lib/model/provider-error";
import { addUsage, NO_USAGE } from "@/lib/model/usage";
import { clip } from "../clip";
import type { Context } from "../context";
import { faultOf, Halt } from "../halt";
import type { Finished } from "../sandbox/run-process";
import { describeRun, type Workspace } from "../sandbox/sandbox";
import type { Agent } from "./agent-name";
import { endpointModel } from "./models";
import { newSession, type Session } from "./session";

const MOST_CHARS_SHOWN = 40_000;
const LONGEST_COMMAND = 30_000;
const CONTEXT_FULL = /context|too (long|large|many tokens)/i;

const SYSTEM = `You are an agent working alone in a Linux folder. Do the user's task with the tools, and leave your results as files in that folder. Nobody can answer questions. Each command runs in a new shell, and background processes end with it. When you are done, reply with a short account of the result.`;

type Act = (tool: string, input: string, run: () => Promise<Finished>) => Promise<string>;

function toolsFor(workspace: Workspace, signal: AbortSignal, act: Act): ToolSet {
  return {
    bash: tool({
      description: "Runs a shell command in the working folder.",
      inputSchema: z.object({ command: z.string().max(LONGEST_COMMAND) }),
      execute: ({ command }) => act("bash", command, () => workspace.shell(command, { signal })),
    }),
    write_file: tool({
      description: "Creates or replaces a text file.",
      inputSchema: z.object({ path: z.string().max(1000), content: z.string() }),
      execute: ({ path, content }) => {
        const argv = ["/bin/sh", "-c", 'mkdir -p -- "$(dirname -- "$1")" && cat > "$1"', "sh", path];
        return act("write_file", path, () => workspace.run(argv, { input: content, signal }));
      },
    }),
  };
}

/** The built-in solver. The model is called from outside the sandbox, so the sandbox needs no network and no key. */
export async function runToolLoop(
  context: Context,
  agent: Agent,
  workspace: Workspace,
  { prompt, installed }: { prompt: string; installed: string | null },
): Promise<Session> {
  const { timeoutSeconds, maxTurns } = context.settings;
  const timeout = AbortSignal.timeout(timeoutSeconds * 1000);
  const signal = AbortSignal.any([context.signal, timeout]);
  const session = { ...newSession(), ...NO_USAGE };
  const inTurn = pLimit(1);
  let turns = 0;
  let isAnswering = false;
  const act: Act = (name, input, run) =>
    inTurn(async () => {
      const output = await run().then(describeRun, (error: unknown) => {
        if (!signal.aborted) session.error = faultOf(error);
        return "[stopped]";
      });
      session.actions.push({ tool: name, input, output });
      return clip(output, MOST_CHARS_SHOWN);
    });
  try {
    const { finishReason } = await generateText({
      model: endpointModel(context, agent, (isRefusal) => {
        isAnswering = !isRefusal;
      }),
      system: [SYSTEM, installed].filter(Boolean).join("\n\n"),
      prompt,
      tools: toolsFor(workspace, signal, act),
      stopWhen: [stepCountIs(maxTurns), () => session.error !== null],
      abortSignal: signal,
      maxRetries: PROVIDER_RETRIES,
      onStepFinish({ usage, text }) {
        turns++;
        Object.assign(session, addUsage(session, usage), { answer: text || session.answer });
      },
    });
    signal.throwIfAborted();
    return { ...session, ended: finishReason === "tool-calls" ? "out_of_turns" : "finished" };
  } catch (error) {
    await inTurn(async () => {});
    context.signal.throwIfAborted();
    if (error instanceof Halt) throw error;
    if (timeout.aborted) {
      // Time that ran out while the provider refused, or before it ever answered, is not the solver's fault.
      const error = isAnswering ? null : `The provider was not answering when the ${timeoutSeconds} s ran out.`;
      return { ...session, ended: "out_of_time", error };
    }
    const failure = providerError(error, endpointModel(context, agent));
    failure.message = context.sandbox.mask(failure.message);
    // A solver that fills its context has failed; its provider has not.
    const isOwnFault = turns > 0 && failure.extra.providerStatus === 400 && CONTEXT_FULL.test(failure.message);
    if (failure.extra.providerStatus === undefined) context.meter.check();
    return { ...session, ended: "failed", error: isOwnFault ? null : faultOf(failure) };
  }
}
