import { existsSync } from "node:fs";
import { savedServerFile } from "@/lib/client/saved-server";
import { isInstalledClient, launcher } from "@/lib/common/settings/paths";
import type { WayOfAsking } from "@/lib/runs/record";
import { AGENTS, type Agent, connectionFileOf, stateFolderOf } from "../clients/followers";
import { SETUPS } from "../clients/setups";
import type { Connection } from "../machine/connection";
import type { Change } from "../settings/changes";
import { planEdits } from "../settings/changes";
import type { Edit } from "../settings/setup";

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
  const [ask, deployment] = [goal?.ask, goal?.connection.deployment];
  const following = deployment ? ["--deployment", deployment] : [];
  const hook = ask && ask !== "instruction" ? program("hook", "--agent", agent, "--ask", ask) : undefined;
  return [
    [connection, () => goal && asFile({ ...goal.connection, ask })],
    [savedServerFile(), savedServer(agent, goal)],
    ...SETUPS[agent].edits({
      ask,
      hook,
      follows: deployment !== undefined,
      mcp: goal && program("mcp", ...following),
      folder: stateFolderOf(agent),
    }),
  ];
}

export function planChanges(agent: Agent, goal: Goal | undefined): Promise<Change[]> {
  return planEdits(editsFor(agent, goal));
}
