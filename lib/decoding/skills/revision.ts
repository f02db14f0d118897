import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AppError } from "@/lib/common/errors";
import { quote } from "@/lib/common/text";
import { cleanPath, type FileTree, foldersUpFrom } from "./file-tree";
import { folderTree } from "./folder-tree";
import { git } from "./git";

export interface Revisions {
  /** The commit that `before` is of. */
  commit: string;
  before: FileTree;
  /** The folder as it is on disk, less what git ignores. */
  after: FileTree;
}

/** Runs `use` on a folder as it is and as it was where this branch left `ref`. The checkout and its index are not touched. */
export async function withRevisions<T>(folder: string, ref: string, use: (trees: Revisions) => Promise<T>): Promise<T> {
  const top = await git(["rev-parse", "--show-toplevel"], folder).catch((error) => {
    const cause = error.code === "ENOENT" ? "git is not installed" : String(error.stderr).trim();
    throw new AppError("invalid", `--base needs a git checkout, and ${folder} is in none that can be read: ${cause}`);
  });
  const prefix = cleanPath(await git(["rev-parse", "--show-prefix"], folder));
  const named = await git(["rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`], top).catch(() => {
    throw new AppError("not_found", `There is no commit ${quote(ref)} here. In a shallow clone, fetch it first.`);
  });
  // What the base gained since is no part of this change. A shallow clone may not know where the two parted.
  const commit = await git(["merge-base", named, "HEAD"], top).catch(() => named);
  const scratch = await mkdtemp(join(tmpdir(), "skillgauge-base-"));
  try {
    const source = join(scratch, "files");
    await mkdir(join(source, prefix), { recursive: true });
    const listed = await git(["--literal-pathspecs", "ls-tree", "-r", commit, "--", prefix ? `${prefix}/` : "."], top);
    if (listed) {
      const index = { GIT_INDEX_FILE: join(scratch, "index") };
      // A link may lead anywhere in the repository.
      const whole = !prefix || /^120000 /m.test(listed);
      await git(["read-tree", ...(whole ? [commit] : [`--prefix=${prefix}/`, `${commit}:${prefix}`])], top, index);
      await git(["checkout-index", "--all", "--force", `--prefix=${source}/`], top, index);
    }
    const after = await withoutIgnored(await folderTree(folder, { source: top }), folder);
    return await use({
      commit,
      after,
      before: { ...(await folderTree(join(source, prefix), { source })), name: after.name },
    });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function withoutIgnored(tree: FileTree, folder: string): Promise<FileTree> {
  const listed = await git(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"], folder);
  const ignored = new Set(listed.split("\0").map(cleanPath).filter(Boolean));
  const kept = (path: string): boolean => ![...foldersUpFrom(path)].some((above) => ignored.has(above));
  return {
    name: tree.name,
    entries: tree.entries.filter(({ path }) => kept(path)),
    skipped: tree.skipped.filter(({ path }) => kept(path)),
    clutter: new Set([...(tree.clutter ?? [])].filter(kept)),
  };
}
