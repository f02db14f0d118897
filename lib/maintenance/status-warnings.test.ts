import { expect, test } from "vitest";
import { statusWarnings } from "./status-warnings";

const healthy = {
  startedAt: "2026-01-01T00:00:00Z",
  database: { driver: "embedded" },
  skills: 1,
  aggregation: { lagSeconds: 15 },
  lastBackup: { at: "2026-01-09T00:30:00Z" },
  jobs: [{ name: "vacuum", lastError: null }],
};

test.each([
  [{}, []],
  [{ aggregation: { lagSeconds: 600 } }, ["Scores are 10.0 min behind"]],
  [{ lastBackup: null }, ["No backup in the last two days"]],
  [{ lastBackup: null, database: { driver: "postgres" } }, []],
  [{ jobs: [{ name: "vacuum", lastError: "No space left" }] }, ["The job vacuum failed"]],
])("%j warns of %j", (change, titles) => {
  const warnings = statusWarnings({ ...healthy, ...change }, Date.parse("2026-01-10T00:00:00Z"));
  expect(warnings.map(({ title }) => title)).toEqual(titles);
});
