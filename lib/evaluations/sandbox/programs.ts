import { accessSync, constants, realpathSync, statSync } from "node:fs";
import path from "node:path";
import type { Env } from "../settings";
import type { Mount } from "./bubblewrap";

/** A program of this machine that a workspace is lent. */
export interface Program {
  name: string;
  /** Where it is on this machine, and where in the sandbox. */
  outside: string;
  inside: string;
  mount: Mount;
}

export function findProgram(name: string, env: Env): string | undefined {
  const candidates = (env.PATH ?? "").split(path.delimiter).filter(path.isAbsolute);
  return candidates
    .map((folder) => path.join(folder, name))
    .find((file) => {
      try {
        accessSync(file, constants.X_OK);
        return statSync(file).isFile();
      } catch {
        return false;
      }
    });
}

/** Agents are often installed in a home folder. Only the program itself, or its npm package, is let in. */
export function lend(name: string, file: string): Program {
  const outside = realpathSync(file);
  const from = /^.*?\/node_modules\/(@[^/]+\/)?[^/]+/.exec(outside)?.[0] ?? outside;
  const to = path.join("/opt/programs", name, path.basename(from));
  return { name, outside, inside: path.join(to, path.relative(from, outside)), mount: { from, to } };
}
