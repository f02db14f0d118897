import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import path from "node:path";
import { actWithKey, expect, expectAccessible, test } from "../support/browser";
import { scratchFolder } from "../support/server";

const sheet = (last: string) =>
  ["Skill,Went well,Tokens,Note", ...[1, 2, 3, 4].map((n) => `a/b,yes,${n}00,`), `a/b,${last},500,`].join("\n");

test("a person sees how a file is read, mends it, replaces the first upload and withdraws the second", async ({
  page,
  server,
}) => {
  const file = path.join(scratchFolder(), "runs.csv");
  const sampleSizes = async () => (await server.api("/skills")).body.skills.map((skill) => skill.executionSampleSize);
  const [picker, store] = [page.getByLabel("Log file"), page.getByRole("button", { name: "Upload runs" })];
  await actWithKey(page);
  await page.goto(`${server.url}/upload`, { waitUntil: "networkidle" });
  writeFileSync(file, sheet("nope"));
  await picker.setInputFiles(file);
  await expect(page.getByText("No row can be stored")).toBeVisible();
  await expect(store).toBeDisabled();
  await page.getByLabel("Column “Went well”").selectOption("success");
  await expect(page.getByText("Ignored columns: Note.")).toBeVisible();
  await expect(page.getByText("It would create 1 skill")).toBeVisible();
  await expectAccessible(page);
  expect(await sampleSizes()).toEqual([]);
  await store.click();
  await expect(page.getByText("4 accepted, 0 updated, 0 already known, 1 refused")).toBeVisible();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download refused rows" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain("a/b,nope,500,,line 6");

  await picker.setInputFiles(file);
  await expect(page.getByLabel("Column “Went well”")).toHaveValue("success");
  await expect(store).toBeEnabled();
  writeFileSync(file, sheet("no"));
  utimesSync(file, 1e9, 1e9);
  await store.click();
  await expect(page.getByText("runs.csv has changed or moved since it was chosen")).toBeVisible();
  await picker.setInputFiles(file);
  await page.getByLabel("Replace upload 1 with this file").check();
  await store.click();
  await expect(page.getByText("It replaced upload 1.")).toBeVisible();
  expect(await sampleSizes()).toEqual([5]);

  await page.getByRole("link", { name: "Withdraw or replace upload 2" }).click();
  await page.getByRole("link", { name: "Withdraw…" }).click();
  await expect(page.getByRole("row", { name: /a\/b/ })).toContainText("5 → 0");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Withdraw this upload" }).click();
  await expect(page.getByText("as if it had never come")).toBeVisible();
  expect(await sampleSizes()).toEqual([]);
  await page.getByRole("link", { name: "History" }).click();
  await expect(page.getByRole("row", { name: /runs.csv/ })).toContainText(["Withdrawn", "Replaced by 2"]);
  await expectAccessible(page);
});

test("a curator withdraws one key's live runs for a period", async ({ page, server }) => {
  await server.api("/executions", {
    json: ["2026-01-05", "2026-02-05"].map((at) => ({ skill: "a/b", success: true, at })),
  });
  await actWithKey(page);
  await page.goto(`${server.url}/upload/history/period?key=1`, { waitUntil: "networkidle" });
  await page.getByLabel("First day").fill("2026-01-01");
  await page.getByLabel("Last day").fill("2026-01-31");
  await page.getByRole("button", { name: "See what would move" }).click();
  await expectAccessible(page);
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Withdraw 1 run" }).click();
  await expect(page.getByText("Withdrew 1 run.")).toBeVisible();
  expect((await server.api("/skills/a/b?asOf=2026-02-05")).body.executionSampleSize).toBe(1);
});
