import type { OnProgress } from "@/lib/agents/inspect/inspect";

const WIDTH = 24;

/** A bar that redraws itself on a terminal. Anywhere else it is a line at each quarter. */
export function progressBar(stream: Pick<NodeJS.WriteStream, "isTTY" | "write"> = process.stderr): OnProgress {
  let drawn = "";
  return (stage, done, total) => {
    if (total === 0) return;
    const steps = stream.isTTY ? 100 : 4;
    const share = Math.floor((steps * done) / total) / steps;
    const bar = "#".repeat(Math.floor(share * WIDTH)).padEnd(WIDTH, ".");
    const line = `${stage} [${bar}] ${Math.round(100 * share)}%`;
    if (line === drawn) return;
    drawn = line;
    stream.write(stream.isTTY ? `\r\x1b[K${share < 1 ? line : ""}` : `${line}\n`);
  };
}
