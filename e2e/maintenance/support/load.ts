import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { zipFiles } from "@/lib/catalog/zip-files";
import { goodSkill, inFolder, toFiles } from "@/lib/quality/testing/good-skill";
import type { ApiCall, TestServer } from "../../support/server";

export const UNLIMITED = { SKILLGAUGE_MAX_KEY_RATE: "1000000", SKILLGAUGE_MAX_ADDRESS_RATE: "1000000" };
export const SOON = { timeout: 60_000, interval: 100 };

const SKILLS = 5;
const BATCH = 250;

export const batchOf = (name: string | number, size = BATCH) =>
  Array.from({ length: size }, (_, i) => ({
    id: `${name}-${i}`,
    skill: `load/skill-${i % SKILLS}`,
    success: i % 2 === 0,
    totalTokens: 100 + i,
  }));

/**
 * Clients that log runs, aggregate and import without pause. Like real ones they repeat a request until it is
 * acknowledged and never after, so a lost write or a double count shows in the totals.
 */
export function startLoad(target: () => TestServer) {
  const acknowledged = { intake: 0, aggregation: 0, import: 0 };
  const interrupted = { intake: 0, aggregation: 0, import: 0 };
  /** Answers that are neither a success nor a proper 503. */
  const wrong: unknown[] = [];
  let [batches, stopping, unavailable] = [0, false, 0];

  async function client(kind: keyof typeof acknowledged, next: () => [string, ApiCall]) {
    while (!stopping) {
      const request = next();
      for (;;) {
        const reply = await target()
          .api(...request)
          .catch((error) => {
            if (error.cause?.code !== "ECONNREFUSED") interrupted[kind]++;
          });
        if (reply?.status === 200) break;
        if (reply?.status === 503 && reply.headers.has("retry-after")) unavailable++;
        else if (reply && wrong.push([kind, reply.status, reply.body]) > 50) return;
        await sleep(100);
      }
      acknowledged[kind]++;
    }
  }
  const intake = () => client("intake", () => ["/executions", { json: batchOf(batches++) }]);
  const clients = Promise.all([
    intake(),
    intake(),
    client("aggregation", () => ["/aggregations", { method: "POST" }]),
    client("import", () => {
      const name = `skill-${acknowledged.import}`;
      return ["/skills?owner=imported", { body: zipFiles(toFiles(inFolder(name, goodSkill({ name })))) }];
    }),
  ]);

  return {
    interrupted,
    unavailable: () => unavailable,
    /** Resolves once another request of this kind has gone through. */
    async progress(kind: keyof typeof acknowledged = "intake") {
      const before = acknowledged[kind];
      for (const deadline = Date.now() + SOON.timeout; acknowledged[kind] === before; await sleep(10))
        if (Date.now() > deadline) throw new Error(`No ${kind} went through:\n${target().output().slice(-3000)}`);
    },
    /** Stops the clients, and checks that the server holds exactly what it acknowledged. */
    async verify() {
      stopping = true;
      await clients;
      const { api, output } = target();
      const errors = output().match(/^.*"request failed".*$/gm);
      expect(wrong, errors?.slice(0, 3).join("\n")).toEqual([]);
      const board = async (query = "") => {
        expect((await api(`/aggregations${query}`, { method: "POST" })).status).toBe(200);
        return (await api("/skills?sort=results&limit=1000")).body;
      };
      const counted = await board();
      const owned = (owner: string) => counted.skills.filter(({ id }) => id.startsWith(owner));
      expect(owned("load/").map((skill) => [skill.executionSampleSize, skill.successRate])).toEqual(
        Array(SKILLS).fill([(acknowledged.intake * BATCH) / SKILLS, 0.5]),
      );
      expect(await board("?rebuild=true")).toEqual(counted);
      expect(owned("imported/")).toHaveLength(acknowledged.import);
      for (const { id } of owned("imported/")) {
        const { quality, versions } = (await api(`/skills/${id}`)).body;
        expect([id, quality?.safety, versions.length]).toEqual([id, 1, 1]);
      }
    },
  };
}
