import { existsSync } from "node:fs";
import path from "node:path";
import { goodSkill, writeFiles } from "@/lib/quality/testing/good-skill";
import { actWithKey, expect, expectAccessible, test } from "../support/browser";
import { scratchFolder } from "../support/server";

test("a curator bans a skill and watches it leave the machines", async ({ page, server }) => {
  const source = path.join(scratchFolder(), "doomed");
  writeFiles(source, goodSkill({ name: "doomed" }));
  await server.cli(["import", source, "--owner", "acme"]);
  await server.api("/deployments/team", { method: "PUT", json: { minQuality: 0.6, feed: "admitted" } });
  const homes = [scratchFolder(), scratchFolder()];
  const on = (HOME: string, ...args: string[]) => server.cli(args, { env: { HOME }, cwd: HOME });
  writeFiles(path.join(homes[0], ".claude/skills/home-made"), goodSkill({ name: "home-made" }));
  for (const home of homes) await on(home, "connect", "claude", "--deployment", "team");
  await actWithKey(page);
  await page.goto(`${server.url}/machines`);
  await expect(page.getByText("In step with their deployment: 2 of 2 machines")).toBeVisible();
  await expect(page.getByRole("region", { name: "Skills that the catalog lacks" })).toContainText("home-made");

  await page.goto(`${server.url}/deployments/team`, { waitUntil: "networkidle" });
  await page.getByLabel("Other installed skills that are held back").selectOption("block");
  await page.getByLabel("Skills that the catalog lacks").selectOption("block");
  await expect(page.getByText("This change touches 1 of the 2 machines")).toBeVisible();
  await server.api("/deployments/team/exceptions", {
    json: { action: "block", skill: "acme/doomed", version: "all", reason: "Leaks data" },
  });
  await page.goto(`${server.url}/machines`);
  await expect(page.getByText("Gone from 0 of 2")).toBeVisible();
  await on(homes[0], "sync");
  await page.reload();
  await expect(page.getByText("Gone from 1 of 2")).toBeVisible();
  expect(homes.map((home) => existsSync(path.join(home, ".claude/skills/doomed")))).toEqual([false, true]);
  await expectAccessible(page);

  await page
    .getByRole("row", { name: /It still has doomed/ })
    .getByRole("checkbox")
    .check();
  await page.getByRole("button", { name: "Forget the ticked" }).click();
  await expect(page.getByText("Gone from 1 of 1")).toBeVisible();
});

test("the demo has machines, and a ban on its way", async ({ page, demo }) => {
  await actWithKey(page);
  await page.goto(`${demo.url}/machines`);
  await expect(page.getByText("Gone from 12 of 14")).toBeVisible();
});
