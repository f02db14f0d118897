import { defineConfig } from "vitest/config";

const exclude = ["node_modules", ".next", "dist"];
/** Installing the package twice, kills, other hosts, a large instance, outages and fuzzing. `npm test -- --slow` runs them. */
const SLOW = ["e2e/maintenance/{package,kill,killed-worker,hosts,strangers,outages,fuzz}.test.ts"];
const database = (name: "pglite" | "postgres") => ({
  extends: true as const,
  test: {
    name,
    include: ["{lib,db,app,e2e}/**/*.db.test.ts"],
    env: { SKILLGAUGE_TEST_DRIVER: name },
    // Optimising PGlite's WebAssembly takes longer than a test file runs.
    execArgv: ["--liftoff-only"],
    globalSetup: [`e2e/support/setup-${name}.ts`],
  },
});

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    env: { SKILLGAUGE_LOG_LEVEL: "error" },
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{lib,db,app,components}/**/*.test.ts", "e2e/**/*.unit.test.ts"],
          exclude: [...exclude, "**/*.db.test.ts"],
        },
      },
      database("pglite"),
      database("postgres"),
      {
        extends: true,
        test: {
          name: "server",
          include: ["e2e/**/*.test.ts"],
          exclude: [...exclude, "**/*.{db,unit}.test.ts", ...SLOW],
          globalSetup: ["e2e/support/setup-postgres.ts", "e2e/support/setup-embedded.ts"],
        },
      },
      { extends: true, test: { name: "slow", include: SLOW, globalSetup: ["e2e/support/setup-postgres.ts"] } },
    ],
  },
});
