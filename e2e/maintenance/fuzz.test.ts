import { rmSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { create } from "tar";
import { afterAll, beforeAll, expect, inject, test } from "vitest";
import { zipFiles } from "@/lib/catalog/zip-files";
import { isAppError } from "@/lib/common/errors";
import { pick, seededRandom } from "@/lib/common/random";
import { inFolder, toFiles, writeFiles } from "@/lib/quality/testing/good-skill";
import { readTranscript } from "@/lib/runs/transcripts/read-transcript";
import { usesIn } from "@/lib/runs/transcripts/uses";
import { createDatabase } from "../support/postgres";
import { ADMIN_KEY, scratchFolder, startServer, type TestServer } from "../support/server";
import { UNLIMITED } from "./support/load";
import { mutateBytes, mutateJson } from "./support/mutate";
import * as seeds from "./support/seeds";

// A longer search: FUZZ_CASES=2000 FUZZ_SEED=2 npx vitest run --project server e2e/maintenance/fuzz
const CASES = Number(process.env.FUZZ_CASES ?? 40);
const SEED = Number(process.env.FUZZ_SEED ?? 1);
const HANG_MS = 20_000;

/** Gives a seed its case's number, and damages it, except in the first case. */
class Damage {
  constructor(
    private readonly random: () => number,
    private readonly number: number,
  ) {}

  bytes = (seed: string | Uint8Array) => (this.number === 0 ? Buffer.from(seed) : mutateBytes(this.random, seed));
  private numbered = (text: string) => text.replace(/(?<=[a-z] ?|[-_])#(?!!)/g, String(this.number));
  private whole = (seed: unknown) =>
    typeof seed === "string" ? this.numbered(seed) : this.numbered(JSON.stringify(seed));

  file(seed: unknown, write: (value) => string = JSON.stringify): Buffer {
    if (typeof seed === "string") return this.bytes(this.numbered(seed));
    const value = JSON.parse(this.whole(seed));
    return this.number === 0 || this.random() < 0.2
      ? this.bytes(write(value))
      : Buffer.from(write(mutateJson(this.random, value)));
  }

  lines = (records: unknown[]) => this.file(records, (list) => list.map((one) => JSON.stringify(one)).join("\n"));

  /** One file of the folder is damaged. */
  folder(files: Record<string, unknown>): Record<string, Uint8Array> {
    const chosen = pick(this.random, Object.keys(files));
    return Object.fromEntries(
      Object.entries(files).map(([name, seed]) => [
        this.numbered(name),
        name === chosen ? this.file(seed) : Buffer.from(this.whole(seed)),
      ]),
    );
  }
}

function formOf(files: Record<string, Uint8Array>) {
  const form = new FormData();
  for (const [name, bytes] of Object.entries(files)) form.append("file", new Blob([bytes]), name);
  return form;
}

const small = { "one/SKILL.md": seeds.PLUGIN["skills/one/SKILL.md"], [`one/${"long-".repeat(24)}.txt`]: "text" };
const folder = scratchFolder();
writeFiles(folder, small);
const TAR = create({ cwd: folder, sync: true, portable: true, mtime: new Date(0) }, ["one"]).read();
rmSync(folder, { recursive: true });
const zipOf = (files) => zipFiles(toFiles(files));

const READERS: [name: string, route: string, body: (damage: Damage) => BodyInit, type?: string][] = [
  ["runs as JSON", "v1/executions", (damage) => damage.file([seeds.RUN, { skill: "tidy", success: null }])],
  ["runs as JSON Lines", "v1/executions", (damage) => damage.lines([seeds.RUN, seeds.RUN])],
  ["runs as CSV", "v1/executions", (damage) => damage.file(seeds.RUNS_CSV)],
  ["runs in UTF-16", "v1/executions", (damage) => damage.bytes(Buffer.from(`\ufeff${seeds.RUNS_CSV}`, "utf16le"))],
  ["gzip", "v1/executions", (damage) => damage.bytes(gzipSync(seeds.RUNS_CSV))],
  [
    "trials",
    "v1/trials",
    (damage) => damage.lines([seeds.TRIAL, { ...seeds.TRIAL, id: "other-#", condition: "without_skill" }]),
  ],
  ["tasks", "v1/tasks", (damage) => damage.lines([seeds.TASK])],
  ["catalogs", "v1/skills?owner=acme", (damage) => damage.file(seeds.CATALOG)],
  ["SKILL.md", "v1/skills?owner=acme", (damage) => damage.file(seeds.SKILL["SKILL.md"])],
  ["a skill's files", "v1/skills?owner=acme", (damage) => zipOf(damage.folder(inFolder("skill-#", seeds.SKILL)))],
  ["plugins", "v1/skills?owner=acme", (damage) => zipOf(damage.folder(seeds.PLUGIN))],
  ["zip", "v1/skills?owner=acme", (damage) => damage.bytes(zipOf(small))],
  ["tar", "v1/skills?owner=acme", (damage) => gzipSync(damage.bytes(TAR))],
  ...Object.entries(seeds.EVALUATIONS).map(([name, files]) => [
    name,
    "v1/evaluations/import?skill=acme/tidy",
    (damage) => formOf(damage.folder(files)),
  ]),
  ["OTLP as JSON", "otlp/v1/logs", (damage) => damage.file(seeds.OTLP), "application/json"],
  ["OTLP as protobuf", "otlp/v1/logs", (damage) => damage.bytes(seeds.OTLP_PROTOBUF), "application/x-protobuf"],
  ["batteries as JSON", "v1/deployments/default/batteries?saveAs=b", (damage) => damage.file(seeds.BATTERY)],
  ["batteries as CSV", "v1/deployments/default/batteries?saveAs=b", (damage) => damage.file(seeds.BATTERY_CSV)],
  [
    "retrievals",
    "v1/retrieve",
    (damage) => damage.file({ task: "sort these rows #", topK: 2, candidates: [{ id: "acme/one", relevance: 0.5 }] }),
  ],
];

let server: TestServer;
beforeAll(async () => {
  const env = {
    ...UNLIMITED,
    DATABASE_URL: await createDatabase(inject("postgresUrl")),
    SKILLGAUGE_LOG_LEVEL: "error",
  };
  server = await startServer({ env });
});
afterAll(() => server.stop());

test.each(READERS)(
  "damaged %s: no crash, hang or 500",
  { timeout: 60_000 + 500 * CASES },
  async (...[, route, bodyOf, type]) => {
    const random = seededRandom(SEED);
    const failures = [];
    for (let number = 0; number < CASES; number++) {
      const [body, logged] = [bodyOf(new Damage(random, number)), server.output().length];
      const headers = { authorization: `Bearer ${ADMIN_KEY}`, ...(type && { "content-type": type }) };
      const response = await fetch(`${server.url}/api/${route}`, {
        method: "POST",
        body,
        headers,
        signal: AbortSignal.timeout(HANG_MS),
      });
      const reply = await response.text();
      // The undamaged seed must be taken, or the cases would only test a refusal.
      if (number === 0) expect(response.status, reply).toBe(200);
      if (response.status >= 500) failures.push(`case ${number}: ${server.output().slice(logged, logged + 600)}`);
    }
    expect(failures).toEqual([]);
  },
);

// Transcripts are read by the command, never by the server.
test.each(Object.entries(seeds.TRANSCRIPTS))("damaged %s: read, or refused with a reason", async (_, events) => {
  const random = seededRandom(SEED);
  for (let number = 0; number < 10 * CASES; number++) {
    const transcript = await readTranscript([new Damage(random, number).lines(events)]).catch((error) => {
      if (!isAppError(error)) throw error;
    });
    const uses = transcript ? usesIn(transcript.turns, transcript.agent) : undefined;
    if (number === 0) expect(uses).toHaveLength(1);
  }
});

test("whatever was taken in can be aggregated and read", async () => {
  for (const query of ["", "?rebuild=true"])
    expect((await server.api(`/aggregations${query}`, { method: "POST" })).status, server.output().slice(-600)).toBe(
      200,
    );
  const { skills } = (await server.api("/skills?asOf=2026-01-06&blocked=true&sort=results")).body;
  const ids = skills.slice(0, CASES / 4).map(({ id }) => id.split("/").map(encodeURIComponent).join("/"));
  const routes = [
    "/deltas?groupBy=skill",
    "/models",
    "/skills.csv",
    "/deployments/default/gaps",
    ...ids.map((id) => `/skills/${id}`),
  ];
  for (const route of routes) expect([route, (await server.api(route)).status]).toEqual([route, 200]);
});
