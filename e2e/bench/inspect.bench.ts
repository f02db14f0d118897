import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { readHistory } from "@/lib/agents/inspect/past-uses";
import { formatNumber } from "@/lib/common/format";
import { ClaudeSession } from "@/lib/runs/transcripts/testing/sessions";
import { BIN, isolatedEnv, scratchFolder } from "../support/server";
import { ms, type Result, timed } from "./measure";

const REPORT_PEAK = "data:text/javascript,process.on('exit',()=>console.log('peak',process.resourceUsage().maxRSS))";

/** Sessions of 100 turns, every tenth of which uses a skill. */
function writeSessions(home: string, from: number, to: number) {
  const folder = path.join(home, ".claude", "projects", "bench");
  mkdirSync(folder, { recursive: true });
  return Array.from({ length: to - from }, (_, at) => {
    const session = new ClaudeSession();
    for (let turn = 0; turn < 100; turn++) {
      session.prompt();
      if (turn % 10 === 0) session.skill("ship");
      session.tool("Read", {}, "a line of a file\n".repeat(600)).answer();
    }
    const [file, text] = [path.join(folder, `${from + at}.jsonl`), String(session)];
    writeFileSync(file, text);
    return { file, agent: "claude" as const, bytes: text.length };
  });
}

function peakMiB(home: string): number {
  const folders = { CLAUDE_CONFIG_DIR: `${home}/.claude`, CODEX_HOME: `${home}/.codex`, XDG_CONFIG_HOME: home };
  const output = execFileSync(process.execPath, ["--import", REPORT_PEAK, BIN, "inspect"], {
    cwd: home,
    env: isolatedEnv({ HOME: home, ...folders }),
    stdio: "pipe",
  });
  return Number(/peak (\d+)/.exec(String(output))?.[1]) / 1024;
}

export async function* run({ quick }: { quick: boolean }): AsyncGenerator<Result> {
  const [home, count] = [scratchFolder(), quick ? 10 : 70];
  try {
    const files = writeSessions(home, 0, count);
    const megabytes = Math.round(files.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6);
    let [reading, parsing] = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
    const parse = () => {
      for (const { file } of files)
        for (const line of readFileSync(file, "utf8").trimEnd().split("\n")) JSON.parse(line);
    };
    for (let round = 0; round < 5; round++) {
      reading = Math.min(reading, await timed(() => readHistory(files)));
      parsing = Math.min(parsing, await timed(parse));
    }
    yield {
      job: "Speed at which `inspect` reads transcripts",
      baseline: "reading the files and JSON.parse of their lines",
      ratio: parsing / reading,
      detail: `${megabytes} MB in ${ms(reading)}, against ${ms(parsing)}`,
    };
    const small = peakMiB(home);
    writeSessions(home, count, 10 * count);
    const large = peakMiB(home);
    yield {
      job: `Peak memory of \`inspect\` on ${10 * megabytes} MB`,
      baseline: "a tenth of those transcripts",
      ratio: large / small,
      detail: `${formatNumber(large)} MiB against ${formatNumber(small)} MiB`,
    };
  } finally {
    rmSync(home, { recursive: true });
  }
}
