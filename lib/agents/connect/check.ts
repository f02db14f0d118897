import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import path from "node:path";
import { callApi, findServer } from "@/lib/client/client";
import { savedServerFile } from "@/lib/client/saved-server";
import { messageOf } from "@/lib/common/errors";
import { plural } from "@/lib/common/text";
import type { MachineStatus } from "@/lib/machines/machine-status";
import { fields, parsed } from "@/lib/runs/transcripts/event";
import { type Agent, connectionFileOf, followerOf, stateFolderOf } from "../clients/followers";
import { SETUPS } from "../clients/setups";
import { adoptConnection, type Connection } from "../machine/connection";
import { readIfThere, replaceFile } from "../machine/files";
import { Outbox } from "../machine/outbox";
import { troubleFile } from "../machine/run-errand";
import { syncAgent } from "../sync/sync";
import { describeHeld } from "./move-queues";
import { planChanges } from "./plan";

export interface Check {
  check: string;
  ok: boolean;
  detail: string;
}

const PATIENCE_MS = 10_000;

async function settings(agent: Agent, connection: Connection): Promise<string> {
  const again = `Run \`skillgauge connect ${agent}\` again.`;
  if (connection.managed) return "An administrator hands them out.";
  if (!connection.ask) throw new Error(`An earlier release wrote them, and they ask only after the answer. ${again}`);
  const own = [connectionFileOf(agent), savedServerFile()];
  const changes = (await planChanges(agent, { connection, ask: connection.ask })).filter(
    ({ file }) => !own.includes(file),
  );
  if (changes.length > 0)
    throw new Error(
      `Skillgauge's part of ${changes.map(({ file }) => file).join(" and ")} is missing or has changed. ${again}`,
    );
  const general = await readIfThere(path.join(SETUPS[agent].home(), "settings.json"));
  if (fields(parsed(general)).disableAllHooks === true) throw new Error("disableAllHooks is set, so no hook runs.");
  return `They are in place (ask: ${connection.ask}).`;
}

async function disk(folder: string): Promise<string> {
  const probe = path.join(folder, `probe-${process.pid}`);
  await replaceFile(probe, "x".repeat(8192));
  await rm(probe);
  return `${folder} can be written.`;
}

async function queue(outbox: Outbox): Promise<string> {
  const failure = await outbox.send(PATIENCE_MS).then(() => undefined, messageOf);
  if (failure) throw new Error(`${plural((await outbox.waiting()).length, "report")} waiting on disk: ${failure}`);
  const refused = (await readIfThere(outbox.refusedFile))?.trim().split("\n") ?? [];
  if (refused.length === 0) return "Nothing is waiting.";
  throw new Error(
    `The server refused ${plural(refused.length, "report")}, kept in ${outbox.refusedFile}. The last: ${fields(parsed(refused.at(-1))).reason}`,
  );
}

async function server(agent: Agent, { machine }: Connection): Promise<string> {
  const found = await findServer("reporter");
  const call = machine ? { json: { id: machine, agent: SETUPS[agent].agent } } : { json: {} };
  const status = await callApi<Partial<MachineStatus>>(found, machine ? "/machines" : "/uses", {
    ...call,
    timeoutMs: PATIENCE_MS,
  });
  if (status.state === "untrusted") throw new Error(status.summary);
  return `${found.url} accepts the key. ${status.summary ?? ""}`.trim();
}

/** Tries each link between one agent and the server, and sends whatever was waiting. */
export async function checkAgent(agent: Agent): Promise<Check[]> {
  const [file, folder, checks] = [connectionFileOf(agent), stateFolderOf(agent), [] as Check[]];
  if (!existsSync(file))
    return [{ check: "Connection", ok: false, detail: `It is not connected. Run \`skillgauge connect ${agent}\`.` }];
  const attempt = async (check: string, work: () => Promise<string>): Promise<void> => {
    checks.push(
      await work().then(
        (detail) => ({ check, ok: true, detail }),
        (error) => ({ check, ok: false, detail: messageOf(error) }),
      ),
    );
  };
  let connection: Connection;
  try {
    connection = adoptConnection(file) as Connection;
  } catch (error) {
    return [{ check: "Connection", ok: false, detail: messageOf(error) }];
  }
  await attempt("Settings", () => settings(agent, connection));
  await attempt("Disk", () => disk(folder));
  await attempt("Queue", () => queue(new Outbox(path.join(folder, "outbox"))));
  for (const detail of await describeHeld(agent)) checks.push({ check: "Held", ok: true, detail });
  await attempt("Server", () => server(agent, connection));
  const follower = followerOf(agent);
  if (follower)
    await attempt("Policy", async () => {
      const { changes, problems } = await syncAgent(follower, SETUPS[agent], { cwd: process.cwd(), dryRun: true });
      if (problems.length > 0) throw new Error(problems.join(" "));
      return `It follows ${follower.deployment}${changes.length > 0 ? `, and its next sync makes ${plural(changes.length, "change")}` : " and is in step"}.`;
    });
  const trouble = await readIfThere(troubleFile(folder));
  if (trouble) checks.push({ check: "Last fault", ok: true, detail: trouble });
  return checks;
}
