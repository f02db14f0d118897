import { defineConfig } from "vitest/config";

const exclude = ["node_modules", ".next", "dist"];
/** Installing the package twice, forty kills, other hosts and a large instance. `npm test -- --slow` runs them. */
const SLOW = ["e2e/maintenance/{package,kill,hosts,strangers}.test.ts"];
const database = (name: "pglite" | "postgres") => ({
  extends: true as const,
  test: {
    name,
    include: ["{lib,db,app,e2e}/**/*.db.test.ts"],
    env: { SKILLGAUGE_TEST_DRIVER: name },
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
          globalSetup: ["e2e/support/setup-postgres.ts"],
        },
      },
      { extends: true, test: { name: "slow", include: SLOW, globalSetup: ["e2e/support/setup-postgres.ts"] } },
    ],
  },
});
