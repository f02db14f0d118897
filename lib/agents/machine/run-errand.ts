import { readdir, rm, stat } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DAY_MS } from "@/lib/common/days";
import { isAppError, messageOf } from "@/lib/common/errors";
import type { Sighting } from "../uses/sighting";
import { catchUp } from "./catch-up";
import { connectedServer } from "./connected-server";
import { adoptConnection, stateFolder } from "./connection";
import type { Errand } from "./errand";
import { replaceFile } from "./files";
import { isWrapped } from "./on-hook";
import { Outbox } from "./outbox";
import { patienceMs } from "./patience";
import { SessionLog } from "./session-log";
import { readInstalled, VersionProver } from "./skill-version";

const PATIENCE_MS = patienceMs(20_000);
const RETRY_AFTER_MS = [1000, 4000];
/** An agent may call its hook a moment before it has written its last line. */
const SETTLE_MS = 300;
const JUST_CHANGED_MS = 60_000;
const KEPT_MS = 30 * DAY_MS;

export const troubleFile = (folder: string): string => path.join(folder, "last-error.txt");

async function forgetOldSessions(folder: string): Promise<void> {
  const sessions = path.join(folder, "sessions");
  for (const name of await readdir(sessions).catch(() => [])) {
    const file = path.join(sessions, name);
    if (Date.now() - (await stat(file)).mtimeMs > KEPT_MS) await rm(file, { force: true, recursive: true });
  }
}

async function queueOpened(
  { opened, agent, model, ask }: Errand,
  machine: string | undefined,
  outbox: Outbox,
): Promise<void> {
  const uses: Sighting[] = [];
  for (const { id, skill, at, invokedBy, folder, mayBeStale, interrupted } of opened) {
    const installed = folder ? await readInstalled(folder) : undefined;
    // The transcript then says which text was loaded.
    const isInDoubt = mayBeStale && Date.parse(at) - (installed?.changedAt.main ?? 0) < JUST_CHANGED_MS;
    const version = isInDoubt ? undefined : installed?.digest;
    uses.push({
      id,
      skill,
      at,
      success: null,
      source: id.startsWith("use-") ? "agent" : undefined,
      agent,
      model,
      machine,
      invokedBy,
      version,
      interrupted,
      asked: ask,
    });
  }
  if (uses.length > 0) await outbox.put({ uses });
}

async function queueNews(
  { transcript, session, connection }: Errand,
  machine: string | undefined,
  outbox: Outbox,
): Promise<void> {
  if (!transcript) return;
  await sleep(SETTLE_MS);
  const log = SessionLog.of(stateFolder(connection), session);
  const news = catchUp(transcript, log);
  if (!news) return;
  const [prover, uses] = [new VersionProver(true), [] as Sighting[]];
  for (const use of news.uses.filter(({ record }) => !isWrapped(record.skill))) {
    const { record, reported } = use;
    uses.push({ ...record, ...(await prover.prove(use)), machine });
    if (reported && log.runs.get(record.id)?.reported === false) log.add({ reported: record.id });
  }
  const unsaved =
    uses.length + news.failedLoads.length > 0 && (await outbox.put({ uses, failedLoads: news.failedLoads }));
  if (!unsaved) log.add({ checkpoint: news.checkpoint });
}

async function sendPatiently(outbox: Outbox): Promise<void> {
  for (const wait of RETRY_AFTER_MS) {
    try {
      return await outbox.send(PATIENCE_MS);
    } catch (error) {
      if (!isAppError(error) || (error.kind !== "unavailable" && error.kind !== "rate_limited")) throw error;
      await sleep(wait);
    }
  }
  await outbox.send(PATIENCE_MS);
}

/** The background half of a hook. Nobody sees its output, so it keeps its last fault for `connect --check`. */
export async function runErrand(errand: Errand): Promise<void> {
  const folder = stateFolder(errand.connection);
  const outbox = new Outbox(path.join(folder, "outbox"), () => connectedServer(errand.connection));
  const faults: string[] = [];
  const noted = (error: unknown): void => void faults.push(messageOf(error));
  // Without its connection the runs are still queued, and go once `connect` has mended it.
  const connection = await Promise.resolve(errand.connection).then(adoptConnection).catch(noted);
  const canSend = faults.length === 0;
  await queueOpened(errand, connection?.machine, outbox).catch(noted);
  await queueNews(errand, connection?.machine, outbox).catch(noted);
  if (canSend) await sendPatiently(outbox).catch(noted);
  await forgetOldSessions(folder).catch(() => {});
  // `connect --remove` may have taken the folder away meanwhile.
  if (faults.length === 0) await rm(troubleFile(folder), { force: true });
  else if (await stat(folder).catch(() => false))
    await replaceFile(troubleFile(folder), `${new Date().toISOString()} ${faults.join(" ")}`);
}
