import { generateText, tool } from "ai";
import { z } from "zod";
import { messageOf } from "@/lib/common/errors";
import { patience } from "@/lib/model/call-model";
import { configuredModel } from "@/lib/model/configured-model";
import { providerError } from "@/lib/model/provider-error";
import { agentNamed } from "./agents/agent-name";
import { programsOf, runCommand } from "./agents/command";
import type { Check } from "./check-schema";
import { createMeter, NOTHING_SPENT } from "./meter";
import { agentsOf, NO_MODEL } from "./resolve-settings";
import { keyMask } from "./sandbox/mask";
import { openSandbox } from "./sandbox/sandbox";
import type { Env, Settings } from "./settings";
import { runSetup } from "./stages/prepare";

const PROMPT = "Reply with the single word OK.";
const WAIT_SECONDS = 60;

/** A solver is offered a tool, since some models refuse any call that has one. */
async function tryModel(name: string, solves: boolean, env: Env): Promise<string | null> {
  const model = configuredModel(name, env);
  if (!model) return NO_MODEL;
  const bash = tool({ description: "Runs a shell command.", inputSchema: z.object({ command: z.string() }) });
  const call = { model, prompt: PROMPT, tools: solves ? { bash } : undefined, maxRetries: 1 };
  return generateText({ ...call, providerOptions: patience(WAIT_SECONDS * 1000) }).then(
    () => null,
    (error: unknown) => keyMask(env)(providerError(error, model).message),
  );
}

async function tryAgent(name: string, given: Settings, env: Env): Promise<string | null> {
  const settings = { ...given, maxTurns: 1 };
  const sandbox = await openSandbox(given, { env, programs: programsOf([name]) });
  const meter = createMeter({}, [], NOTHING_SPENT, async () => {});
  return sandbox.withWorkspace(async (workspace) => {
    await runSetup(workspace, settings.setup);
    return (await runCommand({ settings, meter }, agentNamed(name), workspace, PROMPT)).error;
  });
}

/** One short call to each model, outside any budget. Agents are tried only where their sandbox is this machine's. */
export async function checkModels(settings: Settings, env: Env, { triesAgents = true } = {}): Promise<Check> {
  const models = await Promise.all(
    agentsOf(settings).map(async (name) => {
      const [{ kind, model }, solves] = [agentNamed(name), settings.solvers.includes(name)];
      if (kind !== "builtin" && !triesAgents) return { name, ok: null, error: null };
      const tried = kind === "builtin" ? tryModel(model ?? "", solves, env) : tryAgent(name, settings, env);
      const error = await tried.catch(messageOf);
      return { name, ok: error === null, error };
    }),
  );
  return { ok: models.every(({ ok }) => ok !== false), models };
}
