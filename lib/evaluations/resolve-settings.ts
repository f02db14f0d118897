import { AppError } from "@/lib/common/errors";
import { quote } from "@/lib/common/text";
import { defaultModel, endpointOf, providerNamed, variableOf } from "@/lib/model/endpoints";
import type { Price } from "@/lib/trials/prices";
import { agentNamed, isCommand } from "./agents/agent-name";
import {
  DEFAULT_DISK_MB,
  DEFAULT_PROCESSES,
  type Env,
  judgesOf,
  proposerOf,
  type RequestedSettings,
  type Settings,
} from "./settings";

export const NO_MODEL = `No model is configured. Point Skillgauge at an OpenAI-compatible endpoint:
  hosted: SKILLGAUGE_MODEL_URL=https://api.openai.com/v1 SKILLGAUGE_MODEL_KEY=… SKILLGAUGE_MODEL=NAME
  local:  SKILLGAUGE_MODEL_URL=http://localhost:11434/v1 SKILLGAUGE_MODEL=NAME
Or at Anthropic, OpenAI or Google: SKILLGAUGE_ANTHROPIC_KEY=… SKILLGAUGE_MODEL=anthropic:NAME
Or let an agent do every stage: skillgauge eval … --agent claude-code --allow-network --pass-env ANTHROPIC_API_KEY`;

const refuse = (message: string): AppError => new AppError("invalid", message);

export function agentsOf(settings: Settings): string[] {
  return [...new Set([...settings.solvers, settings.generator, proposerOf(settings), ...judgesOf(settings)])];
}

function checkAgent(name: string, settings: Settings, env: Env, prices: Price[]): void {
  const { kind, model } = agentNamed(name);
  if (kind === "builtin" && !(model && endpointOf(model, env))) {
    const provider = providerNamed(model ?? "");
    throw refuse(provider ? `${quote(name)} needs a key: set ${variableOf(provider, "KEY")}.` : NO_MODEL);
  }
  if (kind === "command" && !settings.command) throw refuse("The solver `command` needs --command.");
  if (kind !== "builtin" && kind !== "command" && !settings.allowNetwork) {
    throw refuse(`${kind} needs the network to reach its model. Give --allow-network, and its key with --pass-env.`);
  }
  // Claude Code reports its own cost.
  if (settings.maxUsd && kind !== "claude-code" && !prices.some((price) => price.model === model)) {
    throw refuse(
      `A budget in money needs a price for ${quote(model ?? name)}: give --price MODEL=IN,OUT or, on a server, set one on the Models page.`,
    );
  }
}

/** Fills in the default agents, and refuses what could not run, before anything is spent. */
export function resolveSettings(requested: RequestedSettings, env: Env, prices: Price[]): Settings {
  const configured = defaultModel(env);
  const named = requested.solvers.length > 0 ? requested.solvers : [requested.command ? "command" : configured];
  const solvers = [...new Set(named)].filter((name) => name !== undefined);
  const fallback = configured ?? requested.judge ?? solvers.find((name) => agentNamed(name).kind !== "command");
  const generator = requested.generator ?? fallback;
  if (solvers.length === 0 || !generator) throw refuse(NO_MODEL);
  const settings = { ...requested, solvers, generator, judge: requested.judge ?? generator };
  if (settings.secondJudge === settings.judge) throw refuse("The second judge must differ from the first.");
  for (const name of agentsOf(settings)) checkAgent(name, settings, env, prices);
  return settings;
}

/** What a server lets only an admin ask for. */
export function privilegesOf(settings: RequestedSettings): string[] {
  const { solvers, generator, proposer, judge, secondJudge, command } = settings;
  const asked = {
    "the network": settings.allowNetwork,
    credentials: settings.passEnv.length > 0,
    "command solvers":
      !!command || [...solvers, generator, proposer, judge, secondJudge].some((name) => name && isCommand(name)),
    "mounted folders": settings.mounts.length > 0,
    "running without a sandbox": settings.noSandbox,
    "more memory": settings.memoryMb > 4096,
    "more disk": (settings.diskMb ?? 0) > DEFAULT_DISK_MB,
    "more processes": (settings.maxProcesses ?? 0) > DEFAULT_PROCESSES,
  };
  return Object.entries(asked).flatMap(([privilege, isAsked]) => (isAsked ? [privilege] : []));
}

export function cautionsOf(settings: Settings, { judged = true } = {}): string[] {
  const ownWork = judgesOf(settings).filter((judge) => judged && settings.solvers.includes(judge));
  const choosesByName = !judged && settings.solvers.some((solver) => agentNamed(solver).kind === "codex");
  return [
    ...(choosesByName ? ["With its default model, Codex is shown skills' names and no description."] : []),
    ...ownWork.map((judge) => `${judge} judges its own work, which may flatter it. Name another judge.`),
    ...(settings.noSandbox ? ["There is no sandbox: solvers can reach this machine's files, rubrics included."] : []),
  ];
}
