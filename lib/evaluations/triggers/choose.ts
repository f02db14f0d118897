import { digestOf } from "@/lib/common/digest";
import { agentNamed } from "../agents/agent-name";
import { PRESETS, runCommand } from "../agents/command";
import { dropTurns, type SolvePlace } from "../agents/kept-turns";
import { type Session, SHARED_SKILLS_FOLDER, type Watcher } from "../agents/session";
import { runToolLoop, skillListing } from "../agents/tool-loop";
import { type Context, inParallel, once } from "../context";
import { faultOf } from "../halt";
import { placeFiles } from "../sandbox/files";
import type { Workspace } from "../sandbox/sandbox";
import { runSetup } from "../stages/prepare";
import { skillsLoadedBy } from "../stages/skill-use";
import type { Choice, Prompt } from "../step-schemas";
import { CLIENT_CHARS, turnsToChoose } from "./choosers";
import { type Installed, skillCalled } from "./library";

type Run = Pick<Choice, "prompt" | "solver" | "repeat" | "variant">;

function faultIn({ error, ended }: Session): string | null {
  if (error || ended === "finished" || ended === "out_of_turns") return error;
  return `It ended before it chose: ${ended.replaceAll("_", " ")}.`;
}

async function attempt(
  given: Context,
  workspace: Workspace,
  library: Installed[],
  { prompt, solver }: Run,
  place: SolvePlace,
): Promise<Pick<Choice, "fired" | "error">> {
  const context = { ...given, settings: { ...given.settings, maxTurns: turnsToChoose(given.settings) } };
  const agent = agentNamed(solver);
  const folder = PRESETS[agent.kind]?.skillsFolder ?? SHARED_SKILLS_FOLDER;
  await runSetup(workspace, context.settings.setup);
  await placeFiles(
    workspace.folder,
    library.flatMap(({ name, files }) => files.map((file) => ({ ...file, path: `${folder}/${name}/${file.path}` }))),
  );
  const [names, fired] = [library.map(({ name }) => name), new Set<string>()];
  let calls = 0;
  const stopsAt: Watcher = (call) => {
    for (const name of skillsLoadedBy(call, names)) fired.add(skillCalled(library, name)?.name ?? name);
    // Codex has no limit on turns, so its tool calls are counted.
    return fired.size > 0 || (agent.kind === "codex" && ++calls >= context.settings.maxTurns);
  };
  const installed = skillListing(library.filter(({ userOnly }) => !userOnly));
  const session = await (agent.kind === "builtin"
    ? runToolLoop(context, agent, workspace, { prompt, installed, place, stopsAt })
    : runCommand(context, agent, workspace, prompt, { stopsAt, contextChars: CLIENT_CHARS + installed.length }));
  const error = fired.size > 0 ? null : faultIn(session);
  return { fired: error ? null : [...fired], error };
}

/** Gives each prompt to each solver with the library installed, and ends each run once the choice is made. */
export function runPrompts(
  context: Context,
  library: Installed[],
  prompts: Prompt[],
  variant?: string,
): Promise<Choice[]> {
  const { solvers, repeats, setup, allowNetwork, passEnv, mounts } = context.settings;
  const listed = digestOf(library.map(({ name, digest }) => [name, digest]));
  const dependsOn = [listed, turnsToChoose(context.settings), setup, allowNetwork, passEnv, mounts];
  const runs = Array.from({ length: repeats }, (_, index) => index + 1).flatMap((repeat) =>
    [...new Set(prompts.map(({ prompt }) => prompt))].flatMap((prompt) =>
      solvers.map((solver): Run => ({ prompt, solver, repeat, variant })),
    ),
  );
  return inParallel(context, runs, async (run) => {
    const place = { name: JSON.stringify([digestOf(run.prompt), run.solver, run.repeat, variant]), dependsOn };
    let isNew = false;
    const choice = await once(context, { stage: "choice", ...place }, async () => {
      isNew = true;
      context.meter.check();
      const made = await context.sandbox
        .withWorkspace((workspace) => attempt(context, workspace, library, run, place))
        .catch((error: unknown) => ({ fired: null, error: faultOf(error) }));
      return { ...run, ...made };
    });
    if (isNew && !choice.error) await dropTurns(context, place.name);
    return choice;
  });
}
