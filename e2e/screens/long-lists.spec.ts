import { readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { catalogEntry } from "@/lib/catalog/testing/catalog";
import { goodSkill } from "@/lib/quality/testing/good-skill";
import { actWithKey, expect, expectAccessible, test } from "../support/browser";

const names = (count: number) => Array.from({ length: count }, (_, at) => `tool-${at}`);

async function exported(page, list) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    list.getByRole("button", { name: "Export CSV" }).click(),
  ]);
  return readFileSync(await download.path(), "utf8")
    .trim()
    .split("\r\n");
}

test.beforeEach(({ page }) => actWithKey(page));

test("a list that the server pages is searched, exported and kept in the address", async ({ page, server }) => {
  await server.api("/skills?owner=acme", { json: { skills: names(1060).map((name) => catalogEntry(name, 0.7)) } });
  await page.goto(`${server.url}/deployments/default?minQuality=0.8`, { waitUntil: "networkidle" });
  const list = page.locator("[data-list=leaving]");
  await list.getByRole("button", { name: "Next" }).click();
  await expect(list).toContainText("26–50 of 1,060");
  await page.reload();
  await expect(list).toContainText("26–50 of 1,060");
  expect(new Set(await exported(page, list)).size).toBe(1061);
  await list.getByRole("searchbox").fill("tool-1059");
  await expect(list.getByRole("link")).toHaveText(["acme/tool-1059"]);
  expect(await exported(page, list)).toEqual([
    "Skill leaving,Version,Composite,Why,Runs",
    expect.stringMatching(/^acme.tool-1059,/),
  ]);
  await expectAccessible(page);
});

test("an import lists every skill, and ticks on several pages are approved together", async ({ page, server }) => {
  const files = names(31).flatMap((name, at) =>
    Object.entries(goodSkill({ name, extra: at === 30 ? "Run `rm -rf ~`." : "" })).map(([file, text]) => [
      `acme/${name}/${file}`,
      Buffer.from(text),
    ]),
  );
  await page.goto(`${server.url}/upload/skills`, { waitUntil: "networkidle" });
  const buffer = Buffer.from(zipSync(Object.fromEntries(files)));
  await page.getByLabel("A file").setInputFiles({ name: "skills.zip", mimeType: "application/zip", buffer });
  await page.getByRole("button", { name: "Import" }).click();
  await expect(page.getByRole("status").filter({ hasText: "31 imported" })).toHaveText(
    /^!.*1 skill is stored but blocked/,
  );
  const imported = page.locator("[data-list=imported]");
  await imported.getByRole("searchbox").fill("imported");
  await imported.getByRole("button", { name: "Next" }).click();
  await expect(imported).toContainText("26–30 of 30");
  expect(await exported(page, imported)).toHaveLength(31);

  await page.goto(`${server.url}/deployments/default/feed`, { waitUntil: "networkidle" });
  const awaiting = page.locator("[data-list=awaiting]");
  await awaiting.getByLabel("Tick every row").check();
  await awaiting.getByRole("button", { name: "Next" }).click();
  await expect(awaiting).toContainText("26–30 of 30, 25 ticked");
  await awaiting.getByRole("checkbox").last().check();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Approve those ticked" }).press("Enter");
  await expect(page.getByText("Approved 26 versions.")).toBeVisible();
  await expect(page.getByRole("button", { name: "Approve those ticked" })).toBeFocused();
  await expect(awaiting.getByRole("link")).toHaveCount(4);
  await awaiting.getByLabel("Tick every row").check();
  await page.getByRole("button", { name: "Approve those ticked" }).press("Enter");
  await expect(awaiting).toHaveCount(0);
  await expect(page.getByRole("main")).toBeFocused();
});
