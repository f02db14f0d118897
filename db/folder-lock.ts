import { createHash } from "node:crypto";
import { once } from "node:events";
import { realpath, rm } from "node:fs/promises";
import net from "node:net";
import path from "node:path";
import lockfile from "proper-lockfile";
import { AppError } from "@/lib/common/errors";

const LONGEST_SOCKET_PATH = 100;

function socketPath(folder: string): string {
  const name = `skillgauge-${createHash("sha256").update(folder).digest("hex").slice(0, 24)}`;
  if (process.platform === "win32") return `\\\\.\\pipe\\${name}`;
  const inside = path.join(folder, "lock.sock");
  return Buffer.byteLength(inside) <= LONGEST_SOCKET_PATH ? inside : `/tmp/${name}.sock`;
}

function isHeld(socket: string): Promise<boolean> {
  return new Promise((resolve) => {
    const probe = net.connect(socket);
    probe.once("connect", () => {
      probe.destroy();
      resolve(true);
    });
    probe.once("error", (error: NodeJS.ErrnoException) =>
      resolve(error.code !== "ENOENT" && error.code !== "ECONNREFUSED"),
    );
  });
}

/**
 * Two processes on one PGlite folder lose data silently. The lock is a listening socket: the kernel drops it when its
 * holder dies, and it stays held however long a statement blocks the event loop.
 */
export async function lockFolder(folder: string): Promise<() => Promise<void>> {
  const real = await realpath(folder);
  const socket = socketPath(real);
  // Guards the moment between finding a dead socket and replacing it.
  const releaseTakeover = await lockfile.lock(real, {
    lockfilePath: path.join(real, "lock.takeover"),
    stale: 5000,
    retries: { retries: 40, minTimeout: 50, maxTimeout: 250 },
  });
  try {
    if (await isHeld(socket)) {
      throw new AppError(
        "conflict",
        `Another Skillgauge process is using ${folder}. Stop it, or set SKILLGAUGE_DATA_DIR to another folder.`,
      );
    }
    if (process.platform !== "win32") await rm(socket, { force: true });
    const server = net.createServer((client) => client.destroy()).unref();
    await once(server.listen(socket), "listening");
    return () => new Promise((resolve) => server.close(() => resolve()));
  } finally {
    await releaseTakeover();
  }
}
