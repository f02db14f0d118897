import { homedir } from "node:os";
import path from "node:path";
import type { Places } from "../../sync/survey";
import { rootsIn } from "../../sync/survey";

const home = (): string => path.join(homedir(), ".cursor");
/** It also reads other agents' folders. */
const FOLDERS = [".cursor", ".claude", ".agents", ".codex"];

export const cursorPlaces: Places = {
  home,
  installRoot: () => path.join(home(), "skills"),
  roots: (cwd) =>
    rootsIn(
      [path.join(home(), "skills"), ...FOLDERS.map((name) => path.join(homedir(), name, "skills"))],
      cwd,
      FOLDERS,
    ),
};
