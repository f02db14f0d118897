import { execFileSync, spawnSync } from "node:child_process";
import path from "node:path";
import { parse as parseToml } from "smol-toml";
import { ClaudeSession } from "@/lib/runs/transcripts/testing/sessions";
import { actWithKey, expect, expectAccessible, test } from "../support/browser";
import { ADMIN_KEY, scratchFolder } from "../support/server";

const SOON = { timeout: 30_000 };

test("one line connects a laptop, and the page confirms that machine's first run", async ({ page, server }) => {
  await page.goto(`${server.url}/claim`, { waitUntil: "networkidle" });
  await page.getByLabel("Admin key").fill(ADMIN_KEY);
  await page.getByLabel("Name").fill("Sample admin");
  await page.getByLabel("Email").fill("admin@example.com");
  await page.getByLabel("Password").fill("a long sample password");
  await page.getByLabel("Password").press("Enter");
  await page.waitForURL((url) => !url.pathname.startsWith("/claim"));
  await server.api("/executions", { json: { skill: "acme/others", success: true } });
  await page.goto(`${server.url}/connect`);
  await expect(page.getByText("is connected")).toHaveCount(0);

  const HOME = scratchFolder();
  const PATH = [path.join(HOME, ".local/bin"), path.dirname(process.execPath), "/usr/bin", "/bin"].join(":");
  const onLaptop = (line: string, input = "") =>
    spawnSync("sh", ["-c", line], { env: { HOME, PATH }, cwd: HOME, input, encoding: "utf8" });
  const line = await page.locator("pre", { hasText: "--code" }).innerText();
  expect(onLaptop(line)).toMatchObject({ status: 0 });
  expect(Number.parseInt(onLaptop("du -sk .config/skillgauge").stdout, 10)).toBeLessThan(4800);
  expect(onLaptop(line)).toMatchObject({ status: 2, stderr: expect.stringContaining("This code has been used") });
  await expect(page.getByText("is waiting for its first run")).toBeVisible(SOON);
  await expect(page.locator("pre", { hasText: "--code" })).not.toHaveText(line);

  const transcript = String(new ClaudeSession().prompt().skill("first").answer());
  expect(onLaptop("skillgauge ingest -", transcript)).toMatchObject({ status: 0 });
  await expect(page.getByText("Its use of local/first arrived, and has no outcome")).toBeVisible(SOON);
  onLaptop("skillgauge ingest - --success true", transcript);
  await expect(page.getByText("Its run of local/first counts")).toBeVisible(SOON);
  await expectAccessible(page);
  expect(onLaptop("skillgauge serve")).toMatchObject({ status: 2, stderr: expect.stringContaining("small client") });
});

test("the page's other snippets are valid, and its curl command logs a run", async ({ page, server }) => {
  await actWithKey(page);
  await page.goto(`${server.url}/connect`);
  const snippet = (holding: string) => page.locator("pre", { hasText: holding }).innerText();
  await page.getByRole("link", { name: "Codex" }).click();
  expect(parseToml(await snippet("mcp_servers"))).toMatchObject({
    mcp_servers: { skillgauge: { url: `${server.url}/api/mcp` } },
  });
  await page.getByRole("link", { name: "Cursor" }).click();
  expect(JSON.parse(await snippet("mcpServers")).mcpServers.skillgauge.url).toBe(`${server.url}/api/mcp`);
  await page.getByRole("link", { name: "curl and scripts" }).click();
  execFileSync("sh", ["-c", (await snippet("/executions")).replace("YOUR_REPORTER_KEY", ADMIN_KEY)], {
    stdio: "pipe",
    env: { PATH: process.env.PATH },
  });
  await expect(page.getByText("1 counted run")).toBeVisible(SOON);
});
