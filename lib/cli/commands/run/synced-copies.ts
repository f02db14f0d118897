import { realpathSync } from "node:fs";
import path from "node:path";
import { AGENTS, type Agent, followerOf, PLACES } from "@/lib/agents/clients/followers";
import { foldersNamed } from "@/lib/agents/machine/skill-folders";
import { intactCopy } from "@/lib/agents/sync/install";
import { type Follower, readState } from "@/lib/agents/sync/state";
import { findServer, sameServer } from "@/lib/client/client";
import { foldCase, nameOf } from "@/lib/common/skill-id";
import type { ExecutionRecord } from "@/lib/runs/record";

export interface SyncedCopy {
  follower: Follower;
  name: string;
  realFolder: string;
  version: string;
  serverUrl?: string;
}

/** The unedited copies that sync has installed of a skill, given by its id or its bare name. */
export function syncedCopies(skill: string): SyncedCopy[] {
  return AGENTS.flatMap((agent) => {
    const follower = followerOf(agent);
    if (!follower) return [];
    const { assignment, installed, serverUrl } = readState(follower.folder);
    const name = assignment?.skills.find((one) =>
      [one.id, nameOf(one.id), one.name].map(foldCase).includes(foldCase(skill)),
    )?.name;
    if (!name || !Object.hasOwn(installed, name)) return [];
    const folder = path.join(follower.places.installRoot(), name);
    const version = intactCopy(folder, installed[name])?.version;
    return version ? [{ follower, name, realFolder: realpathSync(folder), version, serverUrl }] : [];
  });
}

/**
 * What a comparison and a rollout need of a run, where every copy that these agents could have loaded is the same
 * synced version. `before` is from the run's start, since an agent may sync as it starts.
 */
export async function syncedLabels(
  { skill, deployment }: Pick<ExecutionRecord, "skill" | "deployment">,
  before: SyncedCopy[],
  agent: Agent | undefined,
): Promise<Pick<ExecutionRecord, "version" | "machine">> {
  if (before.length === 0) return {};
  const steady = syncedCopies(skill).filter((copy) =>
    before.some(({ realFolder, version }) => realFolder === copy.realFolder && version === copy.version),
  );
  if (!steady[0]) return {};
  const roots = (agent ? [agent] : AGENTS).flatMap((one) => PLACES[one].roots(process.cwd()));
  const loadable = foldersNamed(
    steady[0].name,
    roots.map(({ folder }) => folder),
  ).map((folder) => steady.find(({ realFolder }) => realFolder === folder));
  const [first] = loadable;
  if (!first || loadable.some((copy) => copy?.version !== first.version)) return {};
  const [own, rival] = loadable.filter((copy) => !agent || copy?.follower.agent === agent);
  if (!own || rival) return { version: first.version };
  // A machine means something only to the server that it syncs with. That knows its deployment, even after a rename.
  const isAssigned =
    sameServer(own.serverUrl ?? "", (await findServer("reporter")).url) &&
    foldCase(deployment ?? own.follower.deployment) === own.follower.deployment;
  const { version, follower } = own;
  return isAssigned ? { version, machine: follower.machine } : { version };
}
