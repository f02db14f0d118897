import { createReadStream } from "node:fs";
import path from "node:path";
import { type Fields, text } from "@/lib/runs/transcripts/event";
import { readTranscript } from "@/lib/runs/transcripts/read-transcript";
import { ASK_MARK } from "@/lib/runs/transcripts/turn";
import { shortName, type Use, usesOf } from "@/lib/runs/transcripts/uses";
import { Outbox, patienceMs } from "./outbox";
import { HookState } from "./state";

const PATIENCE_MS = patienceMs(1000);

function question(uses: Use[]): string {
  const runs = uses
    .map(({ record }) => `execution "${record.id}" (skill ${JSON.stringify(record.skill)})`)
    .join(" and ");
  return (
    `${ASK_MARK} Call the skillgauge tool report_execution for ${runs}: success true or false, and rating 1 to 5 for ` +
    "how much the skill helped with a one-sentence reason, or skip: true. If the task is not finished, or you lack " +
    "the tool, call nothing. Then stop; do no other work."
  );
}

/** Sends the counts of new uses, and gives the question for the agent if there is one to ask. */
export async function afterTurn(input: Fields, folder: string): Promise<string | undefined> {
  const file = text(input.transcript_path);
  const transcript = file && (await readTranscript(createReadStream(file)));
  if (!transcript) return undefined;
  const [state, outbox] = [new HookState(folder), new Outbox(path.join(folder, "outbox"))];
  // `skillgauge run` logs its own skill.
  const wrapped = shortName(process.env.SKILLGAUGE_RUN_SKILL ?? "");
  // Earlier turns too, since no hook runs after one that the user interrupted.
  const byTurn = transcript.turns.map((turn) =>
    usesOf(turn, transcript.agent).filter(({ record }) => shortName(record.skill) !== wrapped),
  );
  const handled = await state.handled(file);
  const fresh = byTurn.flat().filter(({ record }) => !handled.has(record.id));
  await outbox.put(fresh.map(({ record }) => ({ ...record, at: record.at ?? new Date().toISOString() })));
  if (fresh.length > 0)
    await state.markHandled(
      file,
      byTurn.flat().map(({ record }) => record.id),
    );
  if (await state.isResting()) return undefined;
  const started = performance.now();
  const refused = await outbox.send(PATIENCE_MS).catch(async (error) => {
    if (performance.now() - started > PATIENCE_MS / 2) await state.rest();
    throw error;
  });
  const open = (byTurn.at(-1) ?? []).filter(
    (use) => fresh.includes(use) && !use.reported && !refused.has(use.record.id),
  );
  return open.length > 0 && !transcript.turns.at(-1)?.asked ? question(open) : undefined;
}
