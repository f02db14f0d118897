import { homedir } from "node:os";
import path from "node:path";
import { upFrom } from "../../machine/skill-folders";

export const claudeHome = (): string => path.resolve(process.env.CLAUDE_CONFIG_DIR || path.join(homedir(), ".claude"));

export function claudeSkillRoots(cwd: string): string[] {
  return [path.join(claudeHome(), "skills"), ...upFrom(cwd).map((folder) => path.join(folder, ".claude", "skills"))];
}
