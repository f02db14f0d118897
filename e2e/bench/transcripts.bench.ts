import { readTranscript } from "@/lib/runs/transcripts/read-transcript";
import { ClaudeSession } from "@/lib/runs/transcripts/testing/sessions";

const PIECE_BYTES = 64 * 1024;

async function fastest(work: () => unknown): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < 3; round++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Math.min(...times);
}

export async function run({
  quick,
}: {
  quick: boolean;
}): Promise<{ job: string; baseline: string; ratio: number; detail: string }[]> {
  const session = new ClaudeSession();
  for (let turn = 0; turn < (quick ? 300 : 3000); turn++)
    session.prompt().skill("ship").tool("Read", {}, "a line of a file\n".repeat(600)).answer();
  const bytes = Buffer.from(String(session));
  const pieces = Array.from({ length: Math.ceil(bytes.length / PIECE_BYTES) }, (_, index) =>
    bytes.subarray(index * PIECE_BYTES, (index + 1) * PIECE_BYTES),
  );
  const reading = await fastest(() => readTranscript(pieces));
  const parsing = await fastest(() =>
    bytes
      .toString()
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line)),
  );
  return [
    {
      job: "Reading a transcript",
      baseline: "JSON.parse of its lines and nothing else",
      ratio: parsing / reading,
      detail: `${Math.round(bytes.length / 1e6)} MB in ${Math.round(reading)} ms, against ${Math.round(parsing)} ms`,
    },
  ];
}
