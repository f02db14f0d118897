import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { upFrom } from "../../machine/skill-folders";

export const codexHome = (): string => path.resolve(process.env.CODEX_HOME || path.join(homedir(), ".codex"));

function inside(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => path.join(folder, name));
  } catch {
    return [];
  }
}

/** Where Codex looks for skills: those of one plugin, or else the user's, the project's and its own. */
export function codexSkillRoots(cwd: string, plugin?: string): string[] {
  if (plugin) {
    const versions = inside(path.join(codexHome(), "plugins", "cache")).flatMap((market) =>
      inside(path.join(market, plugin)),
    );
    return versions.map((version) => path.join(version, "skills"));
  }
  const projects = [homedir(), ...upFrom(cwd)].flatMap((folder) =>
    [".agents", ".codex"].map((name) => path.join(folder, name, "skills")),
  );
  return [
    ...projects,
    path.join(codexHome(), "skills"),
    path.join(codexHome(), "skills", ".system"),
    "/etc/codex/skills",
  ];
}
