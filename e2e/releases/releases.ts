import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

/** Every release that has a folder here. */
export const RELEASES = readdirSync(import.meta.dirname).filter((name) => /^\d+\.\d+\.\d+/.test(name));

export const keptFile = (release: string, name = ""): string => path.join(import.meta.dirname, release, name);

export const keptJson = (release: string, name: string) =>
  JSON.parse(readFileSync(keptFile(release, `${name}.json`), "utf8"));

/** For what the releases before this one did not have. */
export const releasesSince = (first: string): string[] =>
  RELEASES.filter((release) => release.localeCompare(first, "en", { numeric: true }) >= 0);
