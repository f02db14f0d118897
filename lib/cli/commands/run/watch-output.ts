import { PassThrough, type Readable } from "node:stream";
import type { ExecutionRecord } from "@/lib/runs/record";
import { readTranscript } from "@/lib/runs/transcripts/read-transcript";

export type Measured = Pick<ExecutionRecord, "inputTokens" | "outputTokens" | "costUsd" | "model" | "agent">;

/** Passes a command's output on, byte for byte, and gives its counts if it is an agent's stream. */
export async function watchOutput(output: Readable): Promise<Measured> {
  // When the reader of the output goes away, it is the command that should hear of it.
  process.stdout.removeAllListeners("error").on("error", () => output.destroy());
  const copy = new PassThrough().on("error", () => {});
  output.pipe(process.stdout, { end: false });
  output.on("data", (piece: Buffer) => copy.destroyed || copy.write(piece)).once("close", () => copy.end());
  const transcript = await readTranscript(copy).catch(() => null);
  copy.destroy();
  if (!transcript) return {};
  // The whole command is the run, whenever the skill was loaded.
  const { turns, totals, agent } = transcript;
  const costUsd = turns.reduce((sum, turn) => sum + (turn.costUsd ?? 0), 0);
  return {
    ...(totals.inputTokens > 0 && { inputTokens: totals.inputTokens, outputTokens: totals.outputTokens }),
    ...(costUsd > 0 && { costUsd }),
    model: turns
      .flatMap(({ requests }) => requests)
      .find(({ model }) => model)
      ?.model?.slice(0, 200),
    agent,
  };
}
