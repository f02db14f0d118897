import { rmSync } from "node:fs";
import { IMPROVING, MISSING_INSTRUCTION } from "@/lib/evaluations/testing/improving";
import { pipelineScript, SKILL_FILES } from "@/lib/evaluations/testing/script";
import { startScriptedModel } from "@/lib/model/testing/scripted-model";
import { inFolder, writeFiles } from "@/lib/quality/testing/good-skill";
import { actWithKey, expect, expectAccessible, test } from "../support/browser";
import { scratchFolder } from "../support/server";

test("an author has an edit proven, reads it as a diff and accepts it", async ({ page, startServer }) => {
  test.slow();
  const model = await startScriptedModel(pipelineScript(IMPROVING));
  const [server, folder] = [await startServer(model.env), scratchFolder()];
  writeFiles(folder, inFolder("house-notes", SKILL_FILES));
  await server.cli(["import", folder, "--owner", "acme"]);
  rmSync(folder, { recursive: true });
  await actWithKey(page, (await server.api("/keys", { json: { name: "a", role: "author", owner: "acme" } })).body.key);

  await page.goto(`${server.url}/skills/acme/house-notes?tab=evaluation`, { waitUntil: "networkidle" });
  await page.getByRole("link", { name: "Improve", exact: true }).click();
  await expect(page.getByText("With 6 tasks held out")).toBeVisible();
  await page.getByLabel("Number of tasks").fill("4");
  await expect(page.getByText("too small to prove anything")).toBeVisible();
  await page.getByLabel("Number of tasks").fill("5");
  await page.getByRole("button", { name: "Start" }).click();
  await expect(page.getByText("Proven: +37.5 points")).toBeVisible({ timeout: 60_000 });
  await expect(page.getByText(`+${MISSING_INSTRUCTION}`)).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Accept" }).click();
  await page.getByRole("link", { name: "See the version" }).click();
  await expect(page.getByText("Edited by a model").first()).toBeVisible();
  await expect(page.getByText("Waits for a curator").first()).toBeVisible();
  await model.close();
});
