import { existsSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { skillNameProblem } from "@/lib/common/skill-id";
import type { WayOfAsking } from "@/lib/runs/record";
import { peekAt, readLastTurn } from "@/lib/runs/transcripts/read-part";
import { runId, shortName } from "@/lib/runs/transcripts/run-id";
import { usesIn } from "@/lib/runs/transcripts/uses";
import { stateFolder } from "./connection";
import type { Errand } from "./errand";
import type { HookDialect, HookEvent } from "./hook-event";
import { askAfter, askBefore, remind } from "./questions";
import { SessionLog } from "./session-log";

export interface HookOptions {
  connection?: string;
  ask: WayOfAsking;
}

const MOST_UNREAD = 200_000;

/** `skillgauge run` logs its own skill. */
export const isWrapped = (skill: string): boolean =>
  shortName(skill) === shortName(process.env.SKILLGAUGE_RUN_SKILL ?? "");

function openRuns(log: SessionLog, runs: Errand["opened"]): Errand["opened"] {
  return runs.filter(({ id, skill, at }) => {
    const isNew = !log.runs.has(id) && !isWrapped(skill) && skillNameProblem(skill) === null;
    if (isNew) log.add({ opened: { id, skill, at } });
    return isNew;
  });
}

/** Most turns have nothing to do with skills, and need no process in the background. */
function isWorthReading(transcript: string, log: SessionLog): boolean {
  if (!existsSync(transcript)) return false;
  const [{ checkpoint }, { size }] = [log, statSync(transcript)];
  if (checkpoint?.transcript !== transcript || size < checkpoint.size || size - checkpoint.size > MOST_UNREAD)
    return true;
  const isInUse = [...log.runs.values()].some(({ prompts }) => prompts === 0) || log.open.length > 0;
  return isInUse || /skill|command-name|agentId/i.test(peekAt(transcript, checkpoint.size));
}

function isAnythingQueued(folder: string): boolean {
  const outbox = path.join(folder, "outbox");
  return existsSync(outbox) && readdirSync(outbox).some((name) => name.endsWith(".json"));
}

/** The first release's way. A run whose answer a script reads is never sent back. */
function askAfterAnswer(
  dialect: HookDialect,
  event: HookEvent,
  log: SessionLog,
): { opened: Errand["opened"]; reply?: object } {
  const turn =
    event.transcript && existsSync(event.transcript) ? readLastTurn(event.transcript)?.turns.at(-1) : undefined;
  if (!turn || turn.asked || event.sentBack) return { opened: [] };
  const uses = usesIn([turn], dialect.agent).filter(({ reported }) => !reported);
  const runs = uses.map(({ record: { id, skill, at } }) => ({ id, skill, at: at ?? new Date().toISOString() }));
  if (!dialect.sendBack?.("", turn)) return { opened: [] };
  const opened = openRuns(log, runs);
  return { opened, reply: opened.length > 0 ? dialect.sendBack(askAfter(opened), turn) : undefined };
}

function askBeforeAnswer(
  event: HookEvent,
  log: SessionLog,
  asks: boolean,
): { opened: Errand["opened"]; context?: string } {
  const waiting = event.moment === "prompt" ? log.open : [];
  // Where it cannot be counted, a reminder would never stop.
  const isCounted =
    event.moment === "prompt" &&
    [...log.runs.values()].some(({ prompts }) => prompts === 0 || waiting.length > 0) &&
    log.add({ prompted: true });
  const [{ turn }, at] = [event, new Date().toISOString()];
  const opened = turn
    ? openRuns(
        log,
        event.loads.map((load) => ({ ...load, id: runId(turn, load.skill), at })),
      )
    : [];
  const said = [isCounted && waiting.length > 0 && remind(waiting), opened.length > 0 && askBefore(opened)].filter(
    Boolean,
  );
  return { opened, context: asks && said.length > 0 ? said.join("\n") : undefined };
}

/** Decides what to tell the agent, and what to leave to the background. It calls no server. */
export function onHook(
  dialect: HookDialect,
  event: HookEvent,
  { connection, ask }: HookOptions,
): { reply?: object; context?: string; errand?: Errand } {
  if (event.moment === "start" || event.moment === "loading" || (event.moment === "load" && event.loads.length === 0))
    return {};
  const folder = stateFolder(connection);
  const log = SessionLog.of(folder, event.session);
  if (event.subagentTranscript) log.add({ subagent: event.subagentTranscript });
  // No hook runs after a turn that the user interrupted, so the next prompt makes up for it.
  const isOver = event.moment === "prompt" ? log.open.length > 0 : event.moment !== "load";
  const transcript = isOver && event.transcript && isWorthReading(event.transcript, log) ? event.transcript : undefined;
  const asked: { opened: Errand["opened"]; reply?: object; context?: string } =
    ask !== "after"
      ? askBeforeAnswer(event, log, ask === "before")
      : event.moment === "stop"
        ? askAfterAnswer(dialect, event, log)
        : { opened: [] };
  const { opened, ...said } = asked;
  if (event.interrupted)
    opened.push(
      ...log.open
        .filter(({ id, skill }) => id === runId(event.turn ?? "", skill))
        .map((run) => ({ ...run, interrupted: true })),
    );
  const isNeeded = opened.length > 0 || transcript || (event.moment === "stop" && isAnythingQueued(folder));
  const errand = {
    connection,
    agent: dialect.agent,
    ask,
    session: event.session,
    model: event.model,
    opened,
    transcript,
  };
  return { ...said, errand: isNeeded ? errand : undefined };
}
