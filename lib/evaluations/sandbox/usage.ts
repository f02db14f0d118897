import { execFile } from "node:child_process";
import { readdir, readFile } from "node:fs/promises";

/** What a folder takes on disk. `du` still gives a total where files vanish as it reads, and exits 1. */
export function diskMbOf(folder: string): Promise<number> {
  return new Promise((resolve) => {
    const env = { PATH: "/usr/bin:/bin" } as unknown as NodeJS.ProcessEnv;
    execFile("du", ["-sk", folder], { env }, (_, stdout) => resolve((Number.parseInt(stdout, 10) || 0) / 1024));
  });
}

/** Whether a process and its descendants are more than `most`. Without Linux's /proc it finds only the one. */
export async function hasMoreProcesses(root: number, most: number): Promise<boolean> {
  const found = [String(root)];
  for (const pid of found) {
    for (const thread of await readdir(`/proc/${pid}/task`).catch(() => [])) {
      const children = await readFile(`/proc/${pid}/task/${thread}/children`, "utf8").catch(() => "");
      found.push(...children.split(" ").filter(Boolean));
    }
    if (found.length > most) return true;
  }
  return false;
}
