import { spawnSync } from "node:child_process";
import { appendFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ClaudeSession } from "@/lib/runs/transcripts/testing/sessions";
import { BIN, isolatedEnv, scratchFolder, startServer } from "../support/server";
import { ms, percentile, type Result, timed } from "./measure";

/** For the background half of one hook to end before the next is timed. */
const PAUSE_MS = 900;

const CASES = [
  {
    title: "A skill loads",
    ask: "before",
    event: { hook_event_name: "PostToolUse", tool_name: "Skill", tool_input: { skill: "ship" } },
  },
  { title: "The answer ends", ask: "before", event: { hook_event_name: "Stop" } },
  { title: "The answer ends, with --ask after", ask: "after", event: { hook_event_name: "Stop" } },
];

function turns(count: number, skill?: string): ClaudeSession {
  const session = new ClaudeSession();
  for (let turn = 0; turn < count; turn++)
    (skill ? session.prompt().skill(skill) : session.prompt())
      .tool("Read", {}, "a line of a file\n".repeat(600))
      .answer();
  return session;
}

/** How long the agent waits for a hook, against starting Node at all. */
export async function run({ quick }: { quick: boolean }): Promise<Result[]> {
  const [server, HOME, results] = [await startServer(), scratchFolder(), [] as Result[]];
  try {
    await server.cli(["connect", "claude"], { env: { HOME } });
    const [connection, env] = [path.join(HOME, ".claude/skillgauge/connection.json"), isolatedEnv({ HOME })];
    const launcher = path.resolve(BIN, "../../dist/client/skillgauge.cjs");
    for (const length of [3, 3800]) {
      const transcript = path.join(HOME, `${length}.jsonl`);
      writeFileSync(transcript, String(turns(length)));
      for (const { title, ask, event } of CASES) {
        const [hook, bare] = [[] as number[], [] as number[]];
        for (let round = 0; round < (quick ? 5 : 15); round++) {
          const next = turns(1, "ship");
          appendFileSync(transcript, String(next));
          const input = JSON.stringify({
            ...event,
            session_id: `s${length}`,
            prompt_id: next.promptId,
            transcript_path: transcript,
          });
          const args = [launcher, "hook", "--connection", connection, "--agent", "claude", "--ask", ask];
          bare.push(await timed(() => spawnSync(process.execPath, ["-e", "0"], { env })));
          hook.push(
            await timed(() => {
              const { stdout, stderr } = spawnSync(process.execPath, args, { env, input, encoding: "utf8" });
              if (stderr || stdout.includes("report_execution") !== (ask === "after" || "tool_name" in event))
                throw new Error(`The hook said: ${stdout}${stderr}`);
            }),
          );
          await sleep(PAUSE_MS);
        }
        const [took, baseline] = [percentile(hook, 0.5), percentile(bare, 0.5)];
        const job = `Hook: ${title}; ${(statSync(transcript).size / 1e6).toFixed(1)} MB transcript`;
        results.push({
          job,
          baseline: "node -e 0",
          ratio: took / baseline,
          detail: `median ${ms(took)} against ${ms(baseline)}`,
        });
      }
    }
    return results;
  } finally {
    await server.stop();
    rmSync(HOME, { recursive: true, force: true, maxRetries: 5 });
  }
}
