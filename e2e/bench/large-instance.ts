import { zipSync } from "fflate";
import type { Database } from "@/db/connection";
import { migrate } from "@/db/migrate";
import { chunks } from "@/db/unnest";
import { seededRandom } from "@/lib/common/random";
import type { ApiCall, Reply, TestServer } from "../support/server";
import { seedSkills } from "./ranking-database";
import { newRuns, seedRuns, skillSlugs } from "./runs-database";

export interface Size {
  skills: number;
  runs: number;
  /** Further runs, all of the first skill and from one key. */
  runsOfOne: number;
  trials: number;
}

export async function succeed(server: TestServer, route: string, call?: ApiCall): Promise<Reply["body"]> {
  const { status, body } = await server.api(route, call);
  if (status >= 300 || body.rejected?.length > 0)
    throw new Error(`${route} answered ${status}: ${JSON.stringify(body).slice(0, 500)}`);
  return body;
}

/** What is written before the server starts. Closes the database, and gives the skills' ids. */
export async function seedInstance({ db, close }: Database, { skills, runs }: Size): Promise<string[]> {
  await migrate(db);
  await seedSkills(db, skills);
  await seedRuns(db, skills, runs);
  return skillSlugs(db).finally(close);
}

/** Pairs of trials: 20 tasks for each skill, under five models. */
export function newTrials(slugs: string[], prefix: string, count: number): object[] {
  const random = seededRandom(6);
  return Array.from({ length: count }, (_, n) => ({
    id: `${prefix}-${n}`,
    task: `task-${Math.floor(n / 10) % 20}`,
    skills: [slugs[Math.floor(n / 200) % slugs.length]],
    agent: "agent",
    model: `model-${Math.floor(n / 2) % 5}`,
    condition: n % 2 ? "with_skill" : "without_skill",
    goalCompletion: Math.round(80 * random()) + 10 * (n % 2),
    domain: `domain-${Math.floor(n / 200) % 7}`,
  }));
}

const lines = (records: object[]): string => records.map((record) => JSON.stringify(record)).join("\n");

/** Sends the trials and the first skill's runs. Gives the id of the key that sent the runs. */
export async function fillInstance(server: TestServer, slugs: string[], size: Size): Promise<number> {
  const { id, key } = await succeed(server, "/keys", { json: { name: "busy", role: "reporter" } });
  for (const runs of chunks(newRuns(seededRandom(7), slugs.slice(0, 1), "busy", size.runsOfOne), 20_000))
    await succeed(server, "/executions", { key, body: lines(runs) });
  for (const trials of chunks(newTrials(slugs, "trial", size.trials), 20_000))
    await succeed(server, "/trials", { body: lines(trials) });
  await succeed(server, "/aggregations", { method: "POST" });
  return id;
}

/** Imports `bench/NAME`, and gives the id of its version. */
export async function importSkill(server: TestServer, name: string, body: string, reference = ""): Promise<number> {
  const head = `---\nname: ${name}\ndescription: A generated skill. Use it when measuring the server.\n---\n\n`;
  const files = { [`${name}/SKILL.md`]: Buffer.from(head + body), [`${name}/reference.md`]: Buffer.from(reference) };
  await succeed(server, "/skills?owner=bench", { body: zipSync(files, { level: 0 }) });
  return (await succeed(server, `/skills/bench/${name}`)).versions[0].id;
}
