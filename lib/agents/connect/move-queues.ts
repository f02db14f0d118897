import path from "node:path";
import { type Server, sameServer } from "@/lib/client/client";
import { readSavedServer } from "@/lib/client/saved-server";
import { AppError } from "@/lib/common/errors";
import { readLocalFile } from "@/lib/common/settings/local-server";
import { dataDir } from "@/lib/common/settings/paths";
import { shellWord } from "@/lib/common/shell-word";
import { plural, withoutEndSlashes } from "@/lib/common/text";
import { type Agent, connectionFileOf, stateFolderOf } from "../clients/followers";
import { type Connection, readConnection } from "../machine/connection";
import { Outbox } from "../machine/outbox";

const PATIENCE_MS = 2000;

/** The agent's queue, and that of `skillgauge run`. */
const foldersOf = (agent: Agent): [string, string] => [
  path.join(stateFolderOf(agent), "outbox"),
  path.join(dataDir(), "outbox"),
];

/** A server of this machine's that has never started has no address, so its data folder stands for it. */
async function serverOf({ url, key, dataDir: folder }: Connection): Promise<Server> {
  const local = await readLocalFile(folder, "server.url");
  const isLocal = !url || (local !== undefined && sameServer(local, withoutEndSlashes(url)));
  return {
    url: withoutEndSlashes(url ?? local ?? folder),
    key: key ?? (isLocal ? await readLocalFile(folder, "reporter.key") : undefined),
  };
}

/** The server that `run` last tried. Its key is known only if it is the saved one, as the first release's is taken to be. */
async function serverOfRun(folder: string): Promise<Server | undefined> {
  const [saved, url] = [await readSavedServer(), await new Outbox(folder).address()];
  return !url || (saved && sameServer(saved.url, url)) ? saved : { url, key: undefined };
}

/**
 * Before the connection is rewritten: what waits for another server goes to that one now, or is held. A server that has
 * just taken the old key is the old one at a new address.
 */
export async function leaveServer(agent: Agent, goal: Connection, hasAnswered: boolean): Promise<void> {
  const [before, next, [own, wrapped]] = [
    readConnection(connectionFileOf(agent)),
    await serverOf(goal),
    foldersOf(agent),
  ];
  const movesRun = goal.url && goal.key && !(await readLocalFile(dataDir(), "server.url"));
  for (const [folder, old] of [
    [own, before && !before.managed ? await serverOf(before) : undefined],
    [wrapped, movesRun ? await serverOfRun(wrapped) : undefined],
  ] as const) {
    if (!old || sameServer(old.url, next.url) || (hasAnswered && old.key && old.key === next.key)) continue;
    const outbox = new Outbox(folder, async () => old);
    if (old.key) await outbox.send(PATIENCE_MS).catch(() => {});
    await outbox.holdFor(old.url);
  }
}

/** By server, how many reports are held. */
async function heldReports(agent: Agent): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  for (const folder of foldersOf(agent))
    for (const [url, files] of await new Outbox(folder).held()) counts.set(url, (counts.get(url) ?? 0) + files.length);
  return counts;
}

export async function requireHeld(agent: Agent, url: string): Promise<void> {
  if (!(await heldReports(agent)).has(withoutEndSlashes(url)))
    throw new AppError("not_found", `Nothing is held for ${url}. \`skillgauge connect --check\` lists what is.`);
}

/** Once the connection is written: sends what was held for this server, and for the one that the person names. */
export async function sendHeld(agent: Agent, goal: Connection, asked?: string): Promise<void> {
  const server = await serverOf(goal);
  const names = [server.url, ...(goal.url ? [] : [goal.dataDir]), ...(asked ? [withoutEndSlashes(asked)] : [])];
  for (const folder of foldersOf(agent)) {
    const outbox = new Outbox(folder, async () => server);
    for (const url of (await outbox.held()).keys()) {
      if (!names.some((name) => sameServer(name, url))) continue;
      await outbox.release(url);
      await outbox.send(PATIENCE_MS).catch(() => {});
    }
  }
}

export async function describeHeld(agent: Agent): Promise<string[]> {
  return [...(await heldReports(agent))].map(
    ([url, count]) =>
      `Holding ${plural(count, "report")} for ${url}, until ${agent} is connected to it again. If that server has only moved here, run \`skillgauge connect ${agent} --send-held ${shellWord(url)}\`.`,
  );
}
