import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import querystring from "node:querystring";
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

export async function git(args: string[], cwd: string, more: Record<string, string> = {}): Promise<string> {
  const env = { ...process.env, ...more, GIT_TERMINAL_PROMPT: "0", GIT_ALLOW_PROTOCOL: "https:http:ssh:git:file" };
  const { stdout } = await promisify(execFile)(
    "git",
    ["-c", "core.autocrlf=false", "-c", "core.fsmonitor=false", ...args],
    { cwd, env, maxBuffer: 2 ** 26 },
  );
  return stdout.trim();
}

const withoutCredentials = (text: string): string => text.replace(/(https?:\/\/)[^/\s]*@/g, "$1");

const BROWSED = [
  /^(https?:\/\/[^/]+\/.+?)\/-\/(?:tree|blob)\/([^/]+)\/?(.*)$/,
  /^(https?:\/\/[^/]+\/[^/]+\/[^/]+)\/(?:tree|blob)\/([^/]+)\/?(.*)$/,
];

/** Reads `URL`, `URL#ref`, `git@host:owner/name` and a browser's `…/tree/ref/folder`. Null for anything else. */
export function parseGitUrl(text: string): GitUrl | null {
  if (!/^(?:(?:https?|ssh|git|file):\/\/|\w[\w.-]*@[\w.-]+:)/.test(text)) return null;
  const [whole = "", fragment] = text.split("#");
  const address = whole.startsWith("http") ? whole.replace(/\?.*/, "") : whole;
  const [, base, branch, path = ""] = BROWSED.map((form) => form.exec(address)).find(Boolean) ?? [];
  const folder = querystring.unescape(path).replace(/(?:^|\/)skill\.md$|\/+$/i, "");
  const url = (base ?? address).replace(/\/+$/, "");
  const repository = withoutCredentials(url).replace(/\/?\.git$/, "");
  const [name = "", owner = ""] = repository.split(/[/:]/).reverse();
  if (folder.split("/").includes("..")) throw new AppError("invalid", 'The folder in a git URL cannot hold "..".');
  const ref = fragment || (branch && querystring.unescape(branch));
  return { url, repository, name, owner: idPart(owner) || idPart(name), ref, folder };
}

/** In `…/tree/feature/x/skills`, only the repository knows where the branch's name ends and the folder begins. */
async function splitAtRef({ url, ref, folder }: GitUrl, cwd: string): Promise<{ ref: string; folder: string }> {
  if (!ref || !folder) return { ref: ref ?? "HEAD", folder };
  const listed = await git(["ls-remote", "--heads", "--tags", "--", url], cwd);
  const refs = new Set(listed.split("\n").map((line) => line.replace(/^\S+\trefs\/\w+\//, "")));
  const parts = [ref, ...folder.split("/")];
  const end =
    1 +
    Math.max(
      0,
      parts.findIndex((_, last) => refs.has(parts.slice(0, last + 1).join("/"))),
    );
  return { ref: parts.slice(0, end).join("/"), folder: parts.slice(end).join("/") };
}

/** Runs `use` on a shallow clone, without submodules, and removes it. */
export async function withClone<T>(address: GitUrl, use: (root: string, folder: string) => Promise<T>): Promise<T> {
  const { url, repository, name } = address;
  const scratch = await mkdtemp(join(tmpdir(), "skillgauge-clone-"));
  const root = join(scratch, idPart(name) || "repository");
  try {
    let place: { ref: string; folder: string };
    try {
      place = await splitAtRef(address, scratch);
      await git(["init", "--quiet", root], scratch);
      await git(["fetch", "--quiet", "--depth=1", "--no-recurse-submodules", "--", url, place.ref], root);
      await git(["checkout", "--quiet", "FETCH_HEAD"], root);
    } catch (error) {
      const { code, stderr = "" } = error as { code?: string; stderr?: string };
      throw new AppError(
        "unavailable",
        `Could not clone ${repository}: ${code === "ENOENT" ? "git is not installed" : withoutCredentials(stderr.trim())}`,
      );
    }
    return await use(root, place.folder);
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
