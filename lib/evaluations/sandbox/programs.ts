import { accessSync, constants, existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import type { Env } from "../settings";
import type { Mount } from "./bubblewrap";

/** A program of this machine that a workspace is lent. */
export interface Program {
  name: string;
  /** Where it is on this machine, and where in the sandbox. */
  outside: string;
  inside: string;
  mounts: Mount[];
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

function dependenciesOf(folder: string): string[] {
  try {
    const { dependencies, optionalDependencies } = JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8"));
    return Object.keys({ ...dependencies, ...optionalDependencies });
  } catch {
    return [];
  }
}

/** A package, and those beside it that it needs: a project's install puts there what a global one nests. */
function packagesOf(modules: string, name: string): string[] {
  const names = new Set([name]);
  for (const each of names) {
    for (const needed of dependenciesOf(path.join(modules, each))) {
      const isNested = existsSync(path.join(modules, each, "node_modules", needed));
      if (!isNested && !needed.includes("..") && existsSync(path.join(modules, needed))) names.add(needed);
    }
  }
  return [...names];
}

/** Agents are often installed in a home folder. Only the program itself, or its npm packages, are let in. */
export function lend(name: string, file: string): Program {
  const outside = realpathSync(file);
  const [, modules, own] = /^(.*?\/node_modules)\/((?:@[^/]+\/)?[^/]+)/.exec(outside) ?? [];
  const [from, lent] =
    modules && own ? [modules, packagesOf(modules, own)] : [path.dirname(outside), [path.basename(outside)]];
  const to = path.join("/opt/programs", name, modules ? "node_modules" : "");
  const mounts = lent.map((each) => ({ from: realpathSync(path.join(from, each)), to: path.join(to, each) }));
  return { name, outside, inside: path.join(to, path.relative(from, outside)), mounts };
}
