import { homedir } from "node:os";
import path from "node:path";
import { upFrom } from "../../machine/skill-folders";
import type { Places, SkillRoot } from "../../sync/survey";
import { foldersIn, rootsIn } from "../../sync/survey";

export const codexHome = (): string => path.resolve(process.env.CODEX_HOME || path.join(homedir(), ".codex"));

/** Where Codex looks for skills: those of one plugin, or else the user's, the project's and its own. */
export function codexSkillRoots(cwd: string, plugin?: string): string[] {
  if (plugin) {
    const versions = foldersIn(path.join(codexHome(), "plugins", "cache")).flatMap((market) =>
      foldersIn(path.join(market, plugin)),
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

export const codexPlaces: Places = {
  home: codexHome,
  installRoot: () => path.join(homedir(), ".agents", "skills"),
  roots(cwd) {
    const own = [path.join(homedir(), ".agents", "skills"), path.join(codexHome(), "skills")];
    const plugins = new Set(
      foldersIn(path.join(codexHome(), "plugins", "cache"))
        .flatMap(foldersIn)
        .map((folder) => path.basename(folder)),
    );
    return [
      ...rootsIn(own, cwd, [".agents", ".codex"]),
      ...[...plugins].flatMap((plugin) =>
        codexSkillRoots(cwd, plugin).map((folder): SkillRoot => ({ folder, origin: "plugin", plugin })),
      ),
    ];
  },
};
