import type { Setup } from "../settings/setup";
import { claudeSetup } from "./claude/setup";
import { codexSetup } from "./codex/setup";
import { cursorSetup } from "./cursor/setup";
import type { Agent } from "./followers";
import { openCodeSetup } from "./opencode/setup";

export const SETUPS: Record<Agent, Setup> = {
  claude: claudeSetup,
  codex: codexSetup,
  opencode: openCodeSetup,
  cursor: cursorSetup,
};
