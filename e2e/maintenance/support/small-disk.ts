import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, rmSync, statfsSync } from "node:fs";
import { scratchFolder } from "../../support/server";

const MIB = 1024 * 1024;

/** Whose files they are: the same account that the test's PostgreSQL runs as. */
export function postgresAccount() {
  if (process.getuid() !== 0) return {};
  const id = (flag: string) => Number(execFileSync("id", [flag, "nobody"]));
  return { uid: id("-u"), gid: id("-g") };
}

/** A small file system in memory, which lasts as long as the sandbox that holds it. Filling it touches no real disk. */
export async function smallDisk(mebibytes: number, account = {}) {
  const mountPoint = scratchFolder();
  chmodSync(mountPoint, 0o755);
  const mount = ["--dev-bind", "/", "/", "--size", String(mebibytes * MIB), "--tmpfs", mountPoint];
  const holder = spawn("bwrap", [...mount, "sh", "-c", "echo $$; read _"], {
    ...account,
    cwd: "/",
    stdio: ["pipe", "pipe", "inherit"],
  });
  const [pid] = await Promise.race([
    once(holder.stdout, "data"),
    once(holder, "exit").then(() => Promise.reject(new Error("bubblewrap could not make a file system."))),
  ]);
  const folder = `/proc/${Number(pid)}/root${mountPoint}`;
  const { blocks, bsize } = statfsSync(folder);
  if (blocks * bsize !== mebibytes * MIB) throw new Error(`${folder} is not the small file system.`);
  return {
    folder,
    fill() {
      const dd = ["if=/dev/zero", `of=${folder}/filler`, "bs=1M", `count=${mebibytes}`];
      spawnSync("dd", dd, { ...account, cwd: "/" });
    },
    shrinkFiller: (by: number) =>
      execFileSync("truncate", ["-s", `-${by}M`, `${folder}/filler`], { ...account, cwd: "/" }),
    free: () => execFileSync("rm", [`${folder}/filler`], { ...account, cwd: "/" }),
    async remove() {
      holder.stdin.end();
      await once(holder, "exit");
      rmSync(mountPoint, { recursive: true });
    },
  };
}
