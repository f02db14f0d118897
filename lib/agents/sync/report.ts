import { answerNo, plain, print, printJson } from "@/lib/common/terminal";
import { plural } from "@/lib/common/text";
import { describeHold, type Follower, heldSkills, type SyncState } from "./state";

const ONLY_THE_FEED = "Sync installs the deployment's feed, which by default has only skills that a curator approved.";

export interface SyncChange {
  action: "install" | "update" | "restore" | "remove" | "turn off" | "turn on";
  name: string;
  /** Where an edited copy was kept. */
  setAside?: string;
}

export interface Synced {
  agent: string;
  deployment: string;
  changes: SyncChange[];
  installed: number;
  held: string[];
  /** What could not be done. */
  problems: string[];
}

export function outcomeOf(
  { agent, deployment }: Follower,
  state: SyncState,
  changes: SyncChange[] = [],
  problems: string[] = [],
): Synced {
  return {
    agent,
    deployment,
    changes,
    installed: Object.keys(state.installed).length,
    held: heldSkills(state).map((skill) => describeHold(skill, state)),
    problems,
  };
}

export function describeSync(
  { agent, deployment, changes, installed, held, problems }: Synced,
  dryRun = false,
  doing: "following" | "leaving" = "following",
): string {
  const lines = changes.map(
    ({ action, name, setAside }) =>
      `${dryRun ? "would " : ""}${action} ${name}${setAside ? `; the edited copy ${dryRun ? "would go to" : "is in"} ${setAside}` : ""}`,
  );
  const instead =
    problems.length > 0
      ? "not in step"
      : dryRun && changes.length > 0
        ? "nothing was changed"
        : doing === "leaving"
          ? "done"
          : undefined;
  const hints = !instead && installed === 0 ? [ONLY_THE_FEED] : [];
  return plain(
    [
      `${agent}, ${doing} ${deployment}: ${instead ?? `in step, with ${plural(installed, "skill")}`}.`,
      ...[...lines, ...held, ...problems, ...hints].map((line) => `  ${line}`),
    ].join("\n"),
  );
}

export function printSynced(agents: Synced[], { json, dryRun }: { json?: boolean; dryRun?: boolean }): void {
  if (agents.some(({ problems }) => problems.length > 0)) answerNo();
  if (json) printJson({ agents });
  else for (const synced of agents) print(describeSync(synced, dryRun));
}
