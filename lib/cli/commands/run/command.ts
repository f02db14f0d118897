import { randomUUID } from "node:crypto";
import { constants } from "node:os";
import path from "node:path";
import type { Command } from "commander";
import { AGENTS } from "@/lib/agents/clients/followers";
import { SETUPS } from "@/lib/agents/clients/setups";
import { Outbox } from "@/lib/agents/machine/outbox";
import { patienceMs } from "@/lib/agents/machine/patience";
import { findServer, type Server } from "@/lib/client/client";
import { messageOf } from "@/lib/common/errors";
import { parse } from "@/lib/common/parse";
import { dataDir } from "@/lib/common/settings/paths";
import { note } from "@/lib/common/terminal";
import { type ExecutionRecord, executionSchema } from "@/lib/runs/record";
import { type Ending, runChild } from "./child";
import { type SyncedCopy, syncedCopies, syncedLabels } from "./synced-copies";
import { type Measured, watchOutput } from "./watch-output";

const PATIENCE_MS = patienceMs(3000);
const [CANNOT_RUN, NOT_FOUND] = [126, 127];

interface Options {
  skill: string;
  check?: string;
  model?: string;
  agent?: string;
  skillVersion?: string;
  deployment?: string;
}

async function outcomeOf(ending: Ending, check?: string): Promise<Pick<ExecutionRecord, "success" | "verified">> {
  // Ctrl-C says nothing about the skill.
  if (ending.interrupted && ending.code !== 0) return { success: null };
  if (!check || ending.signal) return { success: ending.code === 0 };
  const { code, signal } = await runChild([check], { shell: true, stdio: ["ignore", 2, 2] });
  if (signal || code === CANNOT_RUN || code === NOT_FOUND) {
    note("skillgauge: the check did not run to its end, so the outcome is unknown.");
    return { success: null };
  }
  if (code !== 0) note(`skillgauge: the check exited with ${code}, so the run is a failure.`);
  return { success: code === 0, verified: true };
}

/** A version that cannot be told is left out, and costs neither the command nor its run. */
function copiesAtStart({ skill, version }: ExecutionRecord): SyncedCopy[] {
  try {
    return version ? [] : syncedCopies(skill);
  } catch {
    return [];
  }
}

/** Never throws: the exit code belongs to the command. */
async function log(record: ExecutionRecord): Promise<void> {
  let server: Promise<Server> | undefined;
  const outbox = new Outbox(path.join(dataDir(), "outbox"), () => {
    server ??= findServer("reporter");
    return server;
  });
  const unsaved = await outbox.put({ uses: [record] });
  const fate = unsaved
    ? `The run is not logged (${unsaved}). Set SKILLGAUGE_DATA_DIR to a writable folder.`
    : "The run waits on disk, and goes with the next one.";
  await outbox.send(PATIENCE_MS).catch(async (error) => {
    note(`skillgauge: ${messageOf(error)} ${fate}`);
    await server?.then(({ url }) => outbox.noteAddress(url)).catch(() => {});
  });
}

async function run(words: string[], { check, skillVersion: version, ...labels }: Options): Promise<void> {
  const opening = { ...labels, version, id: `cli-${randomUUID()}`, source: "cli", at: new Date().toISOString() };
  const record = parse(executionSchema, { ...opening, success: null });
  const copies = copiesAtStart(record);
  const started = performance.now();
  let measured: Promise<Measured> | undefined;
  let ending: Ending;
  try {
    ending = await runChild(
      words,
      // A terminal is handed over as it is, since an interactive program needs one.
      {
        stdio: ["inherit", process.stdout.isTTY ? "inherit" : "pipe", "inherit"],
        env: { ...process.env, SKILLGAUGE_RUN_SKILL: record.skill },
      },
      (output) => {
        measured = watchOutput(output);
      },
    );
  } catch (error) {
    note(`skillgauge: cannot start ${words[0]} (${messageOf(error)}). No run is logged.`);
    process.exitCode = (error as NodeJS.ErrnoException).code === "ENOENT" ? NOT_FOUND : CANNOT_RUN;
    return;
  }
  const durationMs = Math.round(performance.now() - started);
  const known = { ...(await measured), ...record };
  const named = known.agent ?? path.parse(words[0] ?? "").name;
  const agent = AGENTS.find((one) => named === one || named === SETUPS[one].agent);
  const synced = await syncedLabels(record, copies, agent).catch(() => ({}));
  await log({ ...known, ...synced, durationMs, ...(await outcomeOf(ending, check)) });
  const { code, signal } = ending;
  process.exitCode = signal ? 128 + constants.signals[signal] : (code ?? 0);
  // Ends as the command did, once the output is out. SIGUSR1 would start Node's debugger instead.
  if (signal && signal !== "SIGUSR1") process.once("exit", () => process.kill(process.pid, signal));
}

export function define(command: Command): void {
  command
    .usage("--skill <skill> [options] -- <command...>")
    .passThroughOptions()
    .argument("<command...>", "the program and its arguments; its exit code is this command's")
    .requiredOption("--skill <skill>", "owner/name, plugin:name or a bare name")
    .option("--check <command>", "a shell command that decides success, which is then shown as verified")
    .option("--model <model>", "where the output does not name it")
    .option("--agent <agent>", "where the output does not tell")
    .option("--skill-version <version>", "the version of the skill; by default the one that sync installed")
    .option("--deployment <name>", "the deployment that it ran in")
    .action(run);
}
