import { existsSync } from "node:fs";
import { savedServerFile } from "@/lib/client/saved-server";
import { AppError, isAppError } from "@/lib/common/errors";
import { isInstalledClient, launcher } from "@/lib/common/settings/paths";
import type { WayOfAsking } from "@/lib/runs/record";
import { AGENTS, type Agent, connectionFileOf, SETUPS, stateFolderOf } from "../clients/setups";
import type { Connection } from "../machine/connection";
import { readIfThere } from "../machine/files";
import type { Edit } from "../settings/setup";

export interface Change {
  file: string;
  /** Undefined where there is no file. */
  before: string | undefined;
  after: string | undefined;
}

/** What `connect` is to set up. Without one, it takes everything out. */
export interface Goal {
  connection: Connection;
  ask: WayOfAsking;
}

const asFile = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** Later commands use the last server that was connected. It goes with the last agent, unless the command itself came from it. */
function savedServer(agent: Agent, goal: Goal | undefined): Edit {
  const { url, key } = goal?.connection ?? {};
  const isNeeded =
    goal || isInstalledClient() || AGENTS.some((other) => other !== agent && existsSync(connectionFileOf(other)));
  return (before) => (url && key ? asFile({ url, key }) : isNeeded ? before : undefined);
}

function editsFor(agent: Agent, goal: Goal | undefined): [file: string, edit: Edit][] {
  const connection = connectionFileOf(agent);
  const program = (name: string, ...flags: string[]) => ({
    command: process.execPath,
    args: [launcher(), name, "--connection", connection, ...flags],
  });
  const ask = goal?.ask;
  const hook = ask && ask !== "instruction" ? program("hook", "--agent", agent, "--ask", ask) : undefined;
  return [
    [connection, () => goal && asFile({ ...goal.connection, ask })],
    [savedServerFile(), savedServer(agent, goal)],
    ...SETUPS[agent].edits({ ask, hook, mcp: goal && program("mcp"), folder: stateFolderOf(agent) }),
  ];
}

/** Every file that would change. Nothing is written, so one unreadable file leaves them all as they were. */
export async function planChanges(agent: Agent, goal: Goal | undefined): Promise<Change[]> {
  const changes: Change[] = [];
  for (const [file, edit] of editsFor(agent, goal)) {
    const before = await readIfThere(file);
    try {
      const after = edit(before);
      if (after !== before) changes.push({ file, before, after });
    } catch (error) {
      throw isAppError(error) ? new AppError(error.kind, `${file}: ${error.message}. Nothing was changed.`) : error;
    }
  }
  return changes;
}
