import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { messageOf } from "@/lib/common/errors";
import { configFolder } from "@/lib/common/settings/paths";
import { shellWord } from "@/lib/common/shell-word";

/** The build fills in the client's files, and the server its own address. */
declare const CLIENT_FILES: string;
declare const SKILLGAUGE_SERVER: string;

const MARK = "Skillgauge's client";

/** Beside the old one first, so that a full disk leaves that as it was. */
function unpack(folder: string): void {
  const files: Record<string, string> = JSON.parse(
    brotliDecompressSync(Buffer.from(CLIENT_FILES, "base64")).toString(),
  );
  const [fresh, old] = [`${folder}.new-${process.pid}`, `${folder}.old-${process.pid}`];
  try {
    for (const [name, bytes] of Object.entries(files)) {
      mkdirSync(path.dirname(path.join(fresh, name)), { recursive: true, mode: 0o700 });
      writeFileSync(path.join(fresh, name), bytes, "latin1");
    }
    if (existsSync(folder)) renameSync(folder, old);
    renameSync(fresh, folder);
  } finally {
    for (const leftOver of [fresh, old]) rmSync(leftOver, { recursive: true, force: true });
  }
}

/** Says how to call it. Another program of the same name is left alone. */
function addCommand(launcher: string): string {
  const windows = process.platform === "win32";
  const [bin, call] = [
    path.join(homedir(), ".local", "bin"),
    [process.execPath, launcher].map((word) => shellWord(word, { windows })).join(" "),
  ];
  const file = path.join(bin, windows ? "skillgauge.cmd" : "skillgauge");
  if (existsSync(file) && !readFileSync(file, "utf8").includes(MARK))
    return `${file} is another program, so call this one as: ${call}`;
  mkdirSync(bin, { recursive: true });
  writeFileSync(file, windows ? `@rem ${MARK}\r\n@${call} %*\r\n` : `#!/bin/sh\n# ${MARK}\nexec ${call} "$@"\n`, {
    mode: 0o755,
  });
  const isOnPath = (process.env.PATH ?? "").split(path.delimiter).includes(bin);
  return isOnPath ? "Call it as: skillgauge" : `Call it as ${file}, or add ${bin} to your PATH.`;
}

function install(args: string[]): number {
  if (Number.parseInt(process.versions.node, 10) < 20)
    throw new Error(`It needs Node 20 or later, and this is ${process.versions.node}.`);
  const folder = path.join(configFolder(), "skillgauge", "client");
  const launcher = path.join(folder, "skillgauge.cjs");
  unpack(folder);
  console.error(`Installed the skillgauge command in ${folder}. ${addCommand(launcher)}`);
  if (args.length === 0) return 0;
  const env = { ...process.env, SKILLGAUGE_URL: SKILLGAUGE_SERVER, SKILLGAUGE_ROOT: folder };
  return spawnSync(process.execPath, [launcher, ...args], { env, stdio: ["ignore", "inherit", "inherit"] }).status ?? 2;
}

try {
  process.exitCode = install(process.argv.slice(2));
} catch (error) {
  console.error(`skillgauge: The client was not installed. ${messageOf(error)}`);
  process.exitCode = 2;
}
