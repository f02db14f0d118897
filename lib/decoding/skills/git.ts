import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { AppError } from "@/lib/common/errors";
import { idPart } from "./skill-names";

export interface GitUrl {
  /** To clone from; it may hold credentials. */
  url: string;
  /** To record: with no credentials. */
  repository: string;
  owner: string;
  name: string;
  ref?: string;
  folder: string;
}

async function git(args: string[], cwd: string): Promise<string> {
  const env = { ...process.env, GIT_TERMINAL_PROMPT: "0", GIT_ALLOW_PROTOCOL: "https:http:ssh:git:file" };
  const { stdout } = await promisify(execFile)(
    "git",
    ["-c", "core.autocrlf=false", "-c", "core.fsmonitor=false", ...args],
    { cwd, env, maxBuffer: 2 ** 26 },
  );
  return stdout.trim();
}

const withoutCredentials = (text: string): string => text.replace(/(https?:\/\/)[^/\s]*@/g, "$1");

/** Reads `URL`, `URL#ref`, `git@host:owner/name` and a browser's `…/tree/ref/folder`. Null for anything else. */
export function parseGitUrl(text: string): GitUrl | null {
  if (!/^(?:(?:https?|ssh|git|file):\/\/|\w[\w.-]*@[\w.-]+:)/.test(text)) return null;
  const [address = "", fragment] = text.split("#");
  const [, base, branch, folder = ""] =
    /^(https:\/\/[^/]+\/[^/]+\/[^/]+)\/(?:-\/)?tree\/([^/]+)\/?(.*)$/.exec(address) ?? [];
  const url = (base ?? address).replace(/\/+$/, "");
  const repository = withoutCredentials(url).replace(/\/?\.git$/, "");
  const [name = "", owner = ""] = repository.split(/[/:]/).reverse();
  if (folder.split("/").includes("..")) throw new AppError("invalid", 'The folder in a git URL cannot hold "..".');
  return { url, repository, name, owner: idPart(owner) || idPart(name), ref: fragment || branch, folder };
}

/** Runs `use` on a shallow clone, without submodules, and removes it. */
export async function withClone<T>(
  { url, repository, name, ref }: GitUrl,
  use: (root: string) => Promise<T>,
): Promise<T> {
  const scratch = await mkdtemp(join(tmpdir(), "skillgauge-clone-"));
  const root = join(scratch, idPart(name) || "repository");
  try {
    try {
      await git(["init", "--quiet", root], scratch);
      await git(["fetch", "--quiet", "--depth=1", "--no-recurse-submodules", "--", url, ref ?? "HEAD"], root);
      await git(["checkout", "--quiet", "FETCH_HEAD"], root);
    } catch (error) {
      const { code, stderr = "" } = error as { code?: string; stderr?: string };
      throw new AppError(
        "unavailable",
        `Could not clone ${repository}: ${code === "ENOENT" ? "git is not installed" : withoutCredentials(stderr.trim())}`,
      );
    }
    return await use(root);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

export interface Checkout {
  remote: GitUrl | null;
  /** Ends in `-dirty` where the folder differs from the commit. */
  commit: string;
  /** The folder's path within the repository, with a final slash unless empty. */
  prefix: string;
}

/** Null unless git tracks files in the folder. */
export async function checkoutOf(folder: string): Promise<Checkout | null> {
  try {
    if (!(await git(["ls-tree", "--name-only", "HEAD"], folder))) return null;
    const dirty = await git(["status", "--porcelain", "--", "."], folder);
    return {
      remote: parseGitUrl(await git(["remote", "get-url", "origin"], folder).catch(() => "")),
      commit: `${await git(["rev-parse", "HEAD"], folder)}${dirty && "-dirty"}`,
      prefix: await git(["rev-parse", "--show-prefix"], folder),
    };
  } catch {
    return null;
  }
}
