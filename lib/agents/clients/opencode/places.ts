import { homedir } from "node:os";
import path from "node:path";
import { configFolder } from "@/lib/common/settings/paths";
import type { Places } from "../../sync/survey";
import { rootsIn } from "../../sync/survey";

const home = (): string => path.join(configFolder(), "opencode");
/** It also reads other agents' folders. */
const FOLDERS = [".opencode", ".claude", ".agents"];

export const openCodePlaces: Places = {
  home,
  installRoot: () => path.join(home(), "skills"),
  roots: (cwd) =>
    rootsIn(
      [path.join(home(), "skills"), ...FOLDERS.map((name) => path.join(homedir(), name, "skills"))],
      cwd,
      FOLDERS,
    ),
};
