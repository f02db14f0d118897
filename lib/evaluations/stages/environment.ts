import { z } from "zod";
import { AppError } from "@/lib/common/errors";
import { ask } from "../agents/models";
import { clip } from "../clip";
import { type Context, inParallel, once, record } from "../context";
import { describeRun, succeeded, type Workspace } from "../sandbox/sandbox";
import { type Need, needSchema, type Output } from "../step-schemas";
import { skillForModel } from "../subject";
import { runSetup } from "./prepare";

export type Environment = Output<"environment">;
type Checked = Environment["needs"][number];

const needsSchema = z.object({ needs: z.array(needSchema).max(40) });

const SYSTEM = `You work out what tasks for an agent skill need from their environment. The agent has a Linux shell with the usual core utilities, and no root. List only what the given uses need beyond that, by category: tools (programs, libraries), runtimes, credentials, databases, network, outside_state (accounts, repositories, services with data in them). The skill's own files will be there. Prefer input files to live systems wherever they can stand in.`;

async function isPresent(workspace: Workspace, { check, category, name }: Need): Promise<boolean> {
  if (check) return succeeded(await workspace.shell(check));
  if (category !== "tools" && category !== "runtimes") return false;
  return succeeded(await workspace.run(["/bin/sh", "-c", 'command -v -- "$1"', "sh", name]));
}

async function check(context: Context, need: Need): Promise<Checked> {
  const { settings } = context;
  const as = (status: Checked["status"], advice: string | null = null): Checked => ({ ...need, status, advice });
  const lacking = (advice: string): Checked =>
    need.fixture && need.category !== "tools" && need.category !== "runtimes" ? as("fixture") : as("missing", advice);
  if (need.category === "network") return settings.allowNetwork ? as("present") : lacking("Give --allow-network.");
  if (need.category === "credentials")
    return settings.passEnv.includes(need.name) ? as("present") : lacking(`Give --pass-env ${need.name}.`);
  return context.sandbox.withWorkspace(async (workspace) => {
    await runSetup(workspace, settings.setup);
    if (await isPresent(workspace, need)) return as("present");
    if (!need.setup) return lacking("Install it, or provide it with --mount or --setup.");
    if (!settings.allowSetup) return lacking("A setup script is proposed: read it, and give --allow-setup.");
    const run = await workspace.shell(need.setup);
    if (succeeded(run) && (!need.check || (await isPresent(workspace, need)))) return as("setup");
    return lacking(`Its setup script did not provide it: ${clip(describeRun(run), 400)}`);
  });
}

/** Stage 2: what the tasks need, checked in the sandbox. Stops where something essential is missing. */
export async function prepareEnvironment(context: Context, uses: string[]): Promise<Environment> {
  const { subject, settings } = context;
  const { needs } = await once(context, { stage: "needs", dependsOn: [settings.generator, uses] }, () =>
    ask(context, settings.generator, needsSchema, SYSTEM, { skill: skillForModel(subject), uses }),
  );
  // Checked on every run: it costs nothing, and the machine may have changed.
  const checked = await inParallel(context, needs, (need) => check(context, need));
  const environment = await record(context, "environment", { needs: checked });
  const missing = checked.filter((need) => need.status === "missing" && need.essential);
  if (missing.length === 0) return environment;
  const list = missing.map(({ category, name, advice }) => `${name} (${category.replace("_", " ")}). ${advice}`);
  throw new AppError("invalid", `The sandbox lacks what the tasks need: ${list.join(" ")}`);
}
