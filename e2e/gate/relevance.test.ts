import { writeFileSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, expect, inject, test } from "vitest";
import { catalogEntry } from "@/lib/catalog/testing/catalog";
import { createDatabase } from "../support/postgres";
import { runCli, scratchFolder, startServer, type TestServer } from "../support/server";

const skill = (name: string, rating: number, description: string, rest = {}) =>
  catalogEntry(name, rating, { description, ...rest });

/** Invented skills, in pairs that share words, so that one shared word cannot pick the right one. */
const SKILLS = [
  skill("pdf-tables", 0.9, "Extract tables from PDF files into CSV."),
  skill("pdf-forms", 0.8, "Fill in the fields of a PDF form and sign it."),
  skill("log-search", 0.7, "Search service logs for an error and group the matches.", {
    synthetic_queries: ["find the stack trace behind last night's outage"],
  }),
  skill("log-rotation", 1, "Free disk space by deleting old logs.", { eval_safety: 0 }),
  skill("sql-explain", 0.5, "Explain why a SQL query is slow and suggest an index.", {
    eval_safety: 0.9,
    eval_completeness: 0.8,
    eval_executability: 0.7,
    eval_maintainability: 0.6,
  }),
  skill("sql-migrations", 0.5, "Write a SQL migration that changes a table without downtime."),
  skill("price-scraper", 0.4, "Scrape product prices from shop pages."),
  skill("release-notes", 0.65, "Write release notes for a product from merged pull requests."),
];

/** Each task with its best skill, and its outcome at the default threshold of 0.6. */
const TASKS = [
  ["extracting the table on page 3 of this PDF", "pdf-tables", "ok"],
  ["sign this PDF form for me", "pdf-forms", "ok"],
  ["search the logs for a timeout error", "log-search", "ok"],
  ["where is the stack trace of the outage", "log-search", "ok"],
  ["our dashboard's SQL query got slow once the orders table grew, and nobody knows why", "sql-explain", "ok"],
  ["draft the release notes", "release-notes", "ok"],
  ["a migration to add a column with no downtime", "sql-migrations", "low_quality_filtered"],
  ["scrape a rival shop's prices", "price-scraper", "low_quality_filtered"],
  ["the disk has no free space", null, "low_quality_filtered"],
  ["book a table at a quiet seafood restaurant tonight", null, "no_relevant_skill"],
  ["write a birthday poem for my grandmother", null, "no_relevant_skill"],
  ["renew a TLS certificate", null, "no_relevant_skill"],
] as const;

const file = path.join(scratchFolder(), "catalog.json");
let server: TestServer;
beforeAll(async () => {
  writeFileSync(file, JSON.stringify({ skills: SKILLS }));
  server = await startServer({ env: { DATABASE_URL: await createDatabase(inject("postgresUrl")) } });
  expect((await server.cli(["import", file, "--owner", "sample"])).code).toBe(0);
});
afterAll(() => server.stop());

test.each(TASKS)("%s", async (task, best, outcome) => {
  const retrieve = async (rest = {}) => (await server.api("/retrieve", { json: { task, ...rest } })).body;
  expect((await retrieve()).outcome).toBe(outcome);
  expect((await retrieve({ minQuality: 0 })).skills[0]?.id ?? null).toBe(best && `sample/${best}`);
});

test("the server and the catalog's file give the same figures", async () => {
  const input = TASKS.map(([task]) => task).join("\n");
  const both = async (...args: string[]) => {
    const [online, offline] = await Promise.all([
      server.cli([...args, "--json"], { input }),
      runCli([...args, "--json", "--catalog", file, "--owner", "sample"], { input }),
    ]);
    expect({ ...offline.json(), deployment: null }).toEqual({ ...online.json(), deployment: null });
    return offline.json();
  };
  expect(await both("monitor", "-")).toMatchObject({ ok: 6, low_quality_filtered: 3, no_relevant_skill: 3 });
  // (2 × 0.9 + 0.8 + 2 × 0.7 + 0.6 + 0.5) / 7
  expect((await both("retrieve", "slow sql query")).skills[0]).toMatchObject({
    id: "sample/sql-explain",
    quality: 0.729,
  });
  const { passed, thresholds } = await both("benchmark");
  expect([passed, ...[4, 6, 8].map((at) => thresholds[at].admitted)]).toEqual([true, 7, 5, 2]);
  // Eight descriptions and one synthetic query each find their skill, but for the hard-blocked one.
  expect(thresholds[0].hitRate).toBe(8 / 9);
});
