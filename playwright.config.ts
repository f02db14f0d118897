import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/programs.mjs";

export default defineConfig({
  testDir: "e2e",
  testMatch: "**/*.spec.ts",
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    viewport: { width: 1360, height: 900 },
    launchOptions: { executablePath: findChromium(), args: ["--disable-quic", "--disable-gpu"] },
  },
});
