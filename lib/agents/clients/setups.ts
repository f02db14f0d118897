import path from "node:path";
import { claudeSetup } from "./claude/setup";
import { codexSetup } from "./codex/setup";
import { cursorSetup } from "./cursor/setup";
import { openCodeSetup } from "./opencode/setup";

export const SETUPS = { claude: claudeSetup, codex: codexSetup, opencode: openCodeSetup, cursor: cursorSetup };

export type Agent = keyof typeof SETUPS;

export const AGENTS = Object.keys(SETUPS) as Agent[];

export const stateFolderOf = (agent: Agent): string => path.join(SETUPS[agent].home(), "skillgauge");
export const connectionFileOf = (agent: Agent): string => path.join(stateFolderOf(agent), "connection.json");
