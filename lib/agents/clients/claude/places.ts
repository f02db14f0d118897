import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { fields, parsed, text } from "@/lib/runs/transcripts/event";
import { upFrom } from "../../machine/skill-folders";
import type { Places, SkillRoot } from "../../sync/survey";
import { rootsIn } from "../../sync/survey";

export const claudeHome = (): string => path.resolve(process.env.CLAUDE_CONFIG_DIR || path.join(homedir(), ".claude"));

export function claudeSkillRoots(cwd: string): string[] {
  return [path.join(claudeHome(), "skills"), ...upFrom(cwd).map((folder) => path.join(folder, ".claude", "skills"))];
}

function pluginRoots(cwd: string): SkillRoot[] {
  try {
    const { plugins } = fields(
      parsed(readFileSync(path.join(claudeHome(), "plugins", "installed_plugins.json"), "utf8")),
    );
    return Object.entries(fields(plugins)).flatMap(([id, installs]) =>
      [installs]
        .flat()
        .map(fields)
        .flatMap(({ installPath, projectPath }) => {
          const isHere = !projectPath || upFrom(cwd).includes(String(projectPath));
          return text(installPath) && isHere
            ? [
                {
                  folder: path.join(String(installPath), "skills"),
                  origin: "plugin" as const,
                  plugin: id.split("@")[0],
                },
              ]
            : [];
        }),
    );
  } catch {
    return [];
  }
}

export const claudePlaces: Places = {
  home: claudeHome,
  installRoot: () => path.join(claudeHome(), "skills"),
  roots: (cwd) => [...rootsIn([path.join(claudeHome(), "skills")], cwd, [".claude"]), ...pluginRoots(cwd)],
};
