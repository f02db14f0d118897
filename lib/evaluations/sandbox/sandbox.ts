import { execFile } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { homedir, release, tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { AppError, messageOf } from "@/lib/common/errors";
import { dataDir, packageRoot } from "@/lib/common/settings/paths";
import { DEFAULT_DISK_MB, DEFAULT_PROCESSES, type Env, type RequestedSettings } from "../settings";
import { bubblewrapArgs, INSIDE } from "./bubblewrap";
import { keyMask, type Mask } from "./mask";
import { findProgram, lend } from "./programs";
import { type Finished, type Launch, type Limits, runProcess, withLimits } from "./run-process";
import { diskMbOf, hasMoreProcesses } from "./usage";

export type RunOptions = Partial<Limits> & Pick<Launch, "input" | "signal" | "until">;

export interface Workspace {
  /** The working folder, as this machine sees it. */
  folder: string;
  /** Output comes back with credentials masked. */
  run(argv: string[], options?: RunOptions): Promise<Finished>;
  shell(script: string, options?: RunOptions): Promise<Finished>;
}

export interface Sandbox {
  mask: Mask;
  /** A fresh working folder and an empty home, removed afterwards. */
  withWorkspace<T>(use: (workspace: Workspace) => Promise<T>): Promise<T>;
}

export type SandboxSettings = Pick<
  RequestedSettings,
  "allowNetwork" | "passEnv" | "mounts" | "noSandbox" | "memoryMb" | "diskMb" | "maxProcesses" | "timeoutSeconds"
>;

interface Surroundings {
  env: Env;
  /** Programs on this machine's PATH that workspaces need. */
  programs?: string[];
  hidden?: string[];
  signal?: AbortSignal;
}

const OUTPUT_BYTES = 1024 * 1024;
const THREADS_A_PROCESS = 8;
const SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin";
const SHELL = existsSync("/bin/bash") ? "/bin/bash" : "/bin/sh";

function required<T>(value: T | undefined | false, complaint: string): T {
  if (value) return value;
  throw new AppError("invalid", complaint);
}

/** Before Linux 5.14 the limit on threads counts all of the user's, inside the sandbox or not. */
function countsByNamespace(): boolean {
  const [major = 0, minor = 0] = release().split(".").map(Number);
  return major > 5 || (major === 5 && minor >= 14);
}

/** What bubblewrap says where AppArmor restricts user namespaces. */
const APPARMOR = /setting up uid map: Permission denied|Failed RTM_NEWADDR: Operation not permitted/;

const noSandbox = (why: string): string =>
  APPARMOR.test(why)
    ? `There is no sandbox (${why}). This is what AppArmor does on Ubuntu 24.04, where kernel.apparmor_restrict_unprivileged_userns is 1. Give /usr/bin/bwrap an AppArmor profile that allows "userns", or run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0`
    : `There is no sandbox (${why}). Install bubblewrap (apt install bubblewrap) on Linux, or give --no-sandbox to run a model's commands directly on this machine.`;

async function remove(root: string): Promise<void> {
  await rm(root, { recursive: true, force: true }).catch(async () => {
    await promisify(execFile)("chmod", ["-R", "u+rwX", root]);
    await rm(root, { recursive: true, force: true });
  });
}

/** Refuses unless the sandbox works here and all that the settings name exists. */
export async function openSandbox(settings: SandboxSettings, { env, ...around }: Surroundings): Promise<Sandbox> {
  const bwrap = settings.noSandbox ? null : required(findProgram("bwrap", env), noSandbox("bwrap is not on the PATH"));
  const passed = settings.passEnv.map((name) => [
    name,
    required(env[name], `${name} is not set, so it cannot be passed.`),
  ]);
  const programs = [
    lend("node", process.execPath),
    ...(around.programs ?? []).map((name) =>
      lend(name, required(findProgram(name, env), `${name} is not on the PATH.`)),
    ),
  ];
  const mounts = settings.mounts.map((to) => ({
    from: required(existsSync(to) && realpathSync(to), `There is no ${to} to mount.`),
    to,
  }));
  const walls = {
    allowNetwork: settings.allowNetwork,
    mounts: [...mounts, ...programs.flatMap((program) => program.mounts)],
    hidden: [dataDir(), packageRoot(), homedir(), tmpdir(), ...(around.hidden ?? [])],
  };
  const mask = keyMask(
    env,
    passed.map(([, value]) => value ?? ""),
  );
  const { memoryMb, diskMb = DEFAULT_DISK_MB, maxProcesses = DEFAULT_PROCESSES } = settings;
  const threads = bwrap && countsByNamespace() ? THREADS_A_PROCESS * maxProcesses : null;

  function workspaceAt(root: string): Workspace {
    const at = (name: keyof typeof INSIDE): string => (bwrap ? INSIDE[name] : path.join(root, name));
    const tools = [`${at("home")}/.local/bin`, at("bin"), ...settings.mounts.map((folder) => `${folder}/bin`)];
    const PATH = [...tools, (!bwrap && env.PATH) || SYSTEM_PATH].join(":");
    const variables = { LANG: "C.UTF-8", ...Object.fromEntries(passed), HOME: at("home"), TMPDIR: at("tmp"), PATH };
    const prefix = bwrap ? [bwrap, ...bubblewrapArgs(root, walls)] : [];
    // A full workspace stops only a command that adds to it, so that its work can still be checked.
    let allowedMb = diskMb;
    const watch = async (pid: number): Promise<Finished["cut"]> => {
      if (await hasMoreProcesses(pid, maxProcesses)) return "too_many_processes";
      return (await diskMbOf(root)) > allowedMb ? "too_much_disk" : null;
    };
    const run: Workspace["run"] = async (argv, options) => {
      const finished = await runProcess({
        argv: [
          ...prefix,
          ...withLimits(
            { memoryMb, threads },
            argv.map((word) => word.replaceAll("\0", "")),
          ),
        ],
        cwd: path.join(root, "work"),
        env: variables,
        timeoutMs: settings.timeoutSeconds * 1000,
        outputBytes: OUTPUT_BYTES,
        signal: around.signal,
        watch,
        ...options,
      });
      const usedMb = await diskMbOf(root);
      if (usedMb > allowedMb) [finished.cut, allowedMb] = [finished.cut ?? "too_much_disk", usedMb + 1];
      const wasCut = finished.cut === "too_much_output";
      return { ...finished, stdout: mask(finished.stdout, wasCut), stderr: mask(finished.stderr, wasCut) };
    };
    return { folder: path.join(root, "work"), run, shell: (script, options) => run([SHELL, "-c", script], options) };
  }

  const withWorkspace: Sandbox["withWorkspace"] = async (use) => {
    const root = await mkdtemp(path.join(tmpdir(), "skillgauge-trial-"));
    try {
      for (const name of Object.keys(INSIDE)) await mkdir(path.join(root, name));
      await writeFile(path.join(root, "passwd"), `agent:x:1000:1000::${INSIDE.home}:${SHELL}\n`);
      for (const { name, inside, outside } of programs)
        await symlink(bwrap ? inside : outside, path.join(root, "bin", name));
      return await use(workspaceAt(root));
    } finally {
      await remove(root);
    }
  };

  await withWorkspace((workspace) => workspace.shell("true", { timeoutMs: 60_000, signal: undefined })).catch(
    (error: unknown) => required(false, noSandbox(messageOf(error))),
  );
  return { mask, withWorkspace };
}

/** How a command ended and what it printed, for a model or a person to read. */
export function describeRun({ code, stdout, stderr, cut }: Finished): string {
  const ending = cut ? `stopped: ${cut.replaceAll("_", " ")}` : `exit ${code}`;
  return [stdout.trimEnd(), stderr.trimEnd(), `[${ending}]`].filter(Boolean).join("\n");
}

export const succeeded = ({ code, cut }: Finished): boolean => code === 0 && cut === null;
