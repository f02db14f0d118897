import { randomUUID } from "node:crypto";
import type { Condition } from "@/lib/core/delta/trial";
import type { Task } from "@/lib/trials/task-record";
import { agentNamed } from "../agents/agent-name";
import { PRESETS, runCommand } from "../agents/command";
import { dropTurns, type SolvePlace } from "../agents/kept-turns";
import { newSession, type Session, SHARED_SKILLS_FOLDER } from "../agents/session";
import { runToolLoop, skillListing } from "../agents/tool-loop";
import { clip } from "../clip";
import { type Context, once } from "../context";
import { faultOf } from "../halt";
import { changedFiles, clearWay, listFiles, placeFiles } from "../sandbox/files";
import { describeRun, succeeded, type Workspace } from "../sandbox/sandbox";
import type { Solve, Work } from "../step-schemas";
import { installedFiles, mainText } from "../subject";
import { prepareWorkspace } from "./prepare";
import { usesSkill } from "./skill-use";

export interface Assignment {
  task: Task;
  solver: string;
  condition: Condition;
  repeat: number;
  /** Names the edit that the subject has, where one evaluation solves with several. */
  variant?: string;
}

type Attempt = Session & Pick<Solve, "checks"> & { files: Work["files"] };

const MOST_ACTIONS = 200;

async function runChecks(workspace: Workspace, task: Task): Promise<Solve["checks"]> {
  const checks: Solve["checks"] = [];
  for (const { rubric, name, weight, command } of task.criteria) {
    const run = command ? await workspace.shell(command) : null;
    const evidence = run && clip(`$ ${command}\n${describeRun(run)}`, 2000);
    checks.push(run && { rubric, name, weight, score: Number(succeeded(run)), evidence });
  }
  return checks;
}

async function attempt(
  context: Context,
  workspace: Workspace,
  { task, solver, condition }: Assignment,
  place: SolvePlace,
): Promise<Attempt> {
  const { subject } = context;
  const agent = agentNamed(solver);
  const folder = `${PRESETS[agent.kind]?.skillsFolder ?? SHARED_SKILLS_FOLDER}/${subject.name}`;
  await prepareWorkspace(workspace, task, context.settings);
  const before = await listFiles(workspace.folder);
  const isInstalled = condition !== "without_skill";
  const skillFiles = installedFiles(subject).map((file) => ({ ...file, path: `${folder}/${file.path}` }));
  if (isInstalled) await placeFiles(workspace.folder, skillFiles);
  const told = `The skill "${subject.name}" is installed. Read ${folder}/SKILL.md and use it for this task.\n\n`;
  const prompt = (condition === "with_skill" ? told : "") + task.prompt;
  const installed = isInstalled ? skillListing([subject]) : null;
  const session = await (agent.kind === "builtin"
    ? runToolLoop(context, agent, workspace, { prompt, installed, place })
    : runCommand(context, agent, workspace, prompt));
  // Neither the judge nor a command criterion may find the skill among the work.
  if (isInstalled) await clearWay(workspace.folder, folder).catch(() => {});
  const changed = await changedFiles(workspace.folder, before, context.sandbox.mask);
  const files = changed.filter((file) => !file.path.startsWith(`${folder}/`));
  return { ...session, files, checks: session.error ? [] : await runChecks(workspace, task) };
}

function solveOf(
  context: Context,
  { task, solver, condition, repeat, variant }: Assignment,
  done: Attempt,
  id: string,
): Solve {
  const { answer, actions, files, ...figures } = done;
  const agent = agentNamed(solver);
  const isKnowable = condition !== "without_skill" && agent.kind !== "command";
  const skill = { name: context.subject.name, text: mainText(context.subject) };
  const kept = actions
    .slice(0, MOST_ACTIONS)
    .map(({ tool, input, output }) => ({ tool, input: clip(input, 2000), output: clip(output, 1000) }));
  return {
    ...figures,
    id,
    at: new Date().toISOString(),
    task: task.task,
    solver,
    condition,
    repeat,
    variant,
    model: agent.model ?? done.model,
    skillUsed: isKnowable ? actions.some((action) => usesSkill(action, skill)) : null,
    work: { answer: clip(answer, 20_000), actions: kept, files },
  };
}

/** Stage 5: one solve, in a workspace of its own. Command criteria run there once the solver has gone. */
export async function solve(context: Context, assignment: Assignment): Promise<Solve> {
  const { task, solver, condition, repeat, variant } = assignment;
  const { command, setup, timeoutSeconds, maxTurns, allowNetwork, passEnv, mounts, diskMb, maxProcesses } =
    context.settings;
  const limits = diskMb || maxProcesses ? [{ diskMb, maxProcesses }] : [];
  const dependsOn = [task, command, setup, timeoutSeconds, maxTurns, allowNetwork, passEnv, mounts, ...limits];
  const place = {
    name: JSON.stringify([task.task, solver, condition, repeat, ...(variant ? [variant] : [])]),
    dependsOn,
  };
  let isNew = false;
  const solved = await once(context, { stage: "solve", ...place }, async (broken) => {
    isNew = true;
    context.meter.check();
    const done = await context.sandbox
      .withWorkspace((workspace) => attempt(context, workspace, assignment, place))
      .catch((error: unknown): Attempt => {
        return { ...newSession(), ended: "failed", error: faultOf(error), files: [], checks: [] };
      });
    // It keeps the id of a broken attempt, which tells whoever has that error that it is repaired.
    return solveOf(context, assignment, done, broken?.id ?? randomUUID());
  });
  if (isNew && !solved.error) await dropTurns(context, place.name);
  return solved;
}
