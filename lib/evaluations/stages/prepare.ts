import { AppError } from "@/lib/common/errors";
import type { Task } from "@/lib/trials/task-record";
import { clip } from "../clip";
import { placeFiles } from "../sandbox/files";
import { describeRun, succeeded, type Workspace } from "../sandbox/sandbox";
import type { Settings } from "../settings";

export async function runSetup(workspace: Workspace, script: string | null | undefined): Promise<void> {
  const run = script && (await workspace.shell(script));
  if (run && !succeeded(run)) throw new AppError("invalid", `A setup script failed: ${clip(describeRun(run), 600)}`);
}

/** Gives a fresh workspace a task's starting state, which is the same under every condition. */
export async function prepareWorkspace(workspace: Workspace, task: Task, settings: Settings): Promise<void> {
  const absent = task.files.find((file) => file.content === null);
  if (absent) throw new AppError("invalid", `Its input file ${absent.path} was named and not supplied.`);
  if (task.setup && !settings.allowSetup) throw new AppError("invalid", "It has a setup script: give --allow-setup.");
  const files = task.files.map(({ path, content, encoding }) => {
    const bytes = Buffer.from(content ?? "", encoding);
    return { path, bytes, executable: bytes.subarray(0, 2).toString() === "#!" };
  });
  await placeFiles(workspace.folder, files);
  await runSetup(workspace, settings.setup);
  await runSetup(workspace, task.setup);
}

const MOST_INPUT_CHARS = 40_000;

/** A task's input files as a model reads them. */
export function inputsForModel({ files }: Task): { path: string; content: string }[] {
  const share = Math.max(200, Math.floor(MOST_INPUT_CHARS / files.length));
  return files.map(({ path, content, encoding }) => ({
    path,
    content: encoding === "base64" ? "[a binary file]" : clip(content ?? "", share),
  }));
}
