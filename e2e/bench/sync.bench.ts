import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import path from "node:path";
import pLimit from "p-limit";
import { goodSkill, writeFiles } from "@/lib/quality/testing/good-skill";
import { createDatabase, startPostgres } from "../support/postgres";
import { ADMIN_KEY, BIN, isolatedEnv, scratchFolder, startServer } from "../support/server";
import { ms, percentile, type Result, timed } from "./measure";

const SKILLS = 200;
const ROUNDS = 21;

/** A sync with nothing to do: on the machine against starting Node, and on the server against a small fleet. */
export async function run(): Promise<Result[]> {
  const [cluster, HOME] = [await startPostgres(), scratchFolder()];
  const server = await startServer({
    env: {
      DATABASE_URL: await createDatabase(cluster.url),
      SKILLGAUGE_MAX_KEY_RATE: "1000000",
      SKILLGAUGE_LOG_LEVEL: "info",
    },
  });
  try {
    for (let number = 0; number < SKILLS; number++)
      writeFiles(path.join(HOME, "source", `skill-${number}`), goodSkill({ name: `skill-${number}` }));
    await server.cli(["import", path.join(HOME, "source"), "--owner", "sample"]);
    await server.api("/deployments/team", {
      method: "PUT",
      json: { minQuality: 0.6, feed: "admitted", enforce: "block" },
    });
    const { sync } = (
      await server.cli(["connect", "claude", "--deployment", "team", "--json"], { env: { HOME }, cwd: HOME })
    ).json();
    if (sync.installed !== SKILLS) throw new Error(`Only ${sync.installed} skills were installed.`);

    const node = async (args: string[], input = ""): Promise<void> => {
      const child = spawn(process.execPath, args, {
        env: isolatedEnv({ HOME }),
        cwd: HOME,
        stdio: ["pipe", "ignore", "inherit"],
      });
      child.stdin.on("error", () => {}).end(input);
      if ((await once(child, "close"))[0] !== 0) throw new Error(`${args} failed.`);
    };
    const launcher = path.resolve(BIN, "../../dist/client/skillgauge.cjs");
    const hook = [
      launcher,
      "hook",
      "--connection",
      path.join(HOME, ".claude/skillgauge/connection.json"),
      "--agent",
      "claude",
      "--ask",
      "before",
    ];
    const requests = (): number => server.output().match(/"status":\d+/g)?.length ?? 0;
    const results: Result[] = [];
    for (const [job, args] of [
      ["skillgauge sync", [launcher, "sync"]],
      ["The hook at a start", hook],
    ] as const) {
      const [took, bare, earlier] = [[] as number[], [] as number[], requests()];
      for (let round = 0; round < ROUNDS; round++) {
        took.push(await timed(() => node([...args], JSON.stringify({ hook_event_name: "SessionStart", cwd: HOME }))));
        bare.push(await timed(() => node(["-e", "0"])));
      }
      const [own, baseline] = [percentile(took, 0.5), percentile(bare, 0.5)];
      const detail = `median ${ms(own)} against ${ms(baseline)}; ${(requests() - earlier) / ROUNDS} request each`;
      results.push({
        job: `${job}, with ${SKILLS} skills and nothing to do`,
        baseline: "node -e 0",
        ratio: own / baseline,
        detail,
      });
    }

    const ask = (machine: number, etag = ""): Promise<Response> =>
      fetch(`${server.url}/api/v1/deployments/team/assignment?machine=m${machine}`, {
        headers: { authorization: `Bearer ${ADMIN_KEY}`, "if-none-match": etag },
      });
    const etag = (await ask(0)).headers.get("etag") ?? "";
    const medianWith = async (machines: number): Promise<number> => {
      const inTurn = pLimit(4);
      await Promise.all(
        Array.from({ length: Math.max(machines, 500) }, (_, at) => inTurn(() => ask(at % machines, etag))),
      );
      const times: number[] = [];
      for (let at = 0; at < 300; at++)
        times.push(
          await timed(
            async () =>
              (await ask((at * 17) % machines, etag)).status === 304 || Promise.reject(new Error("It changed.")),
          ),
        );
      return percentile(times, 0.5);
    };
    const [few, many] = [await medianWith(50), await medianWith(5000)];
    return [
      ...results,
      {
        job: "Answering a sync, with 5,000 machines",
        baseline: "the same with 50",
        ratio: many / few,
        detail: `median ${ms(many)} against ${ms(few)}`,
      },
    ];
  } finally {
    await server.stop();
    await cluster.destroy();
    rmSync(HOME, { recursive: true, force: true });
  }
}
