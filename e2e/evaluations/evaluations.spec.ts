import { rmSync } from "node:fs";
import { pipelineScript, roleOf, SKILL_FILES } from "@/lib/evaluations/testing/script";
import { startScriptedModel } from "@/lib/model/testing/scripted-model";
import { inFolder, writeFiles } from "@/lib/quality/testing/good-skill";
import { actWithKey, expect, expectAccessible, test } from "../support/browser";
import { scratchFolder } from "../support/server";

test("an author evaluates a skill, cancels, resumes, reads a solve and edits the suite", async ({
  page,
  startServer,
}) => {
  test.slow();
  let isStuck = true;
  const script = pipelineScript();
  const model = await startScriptedModel((request) =>
    isStuck && roleOf(request) === "judge" ? { hang: true } : script(request),
  );
  const [server, folder] = [await startServer(model.env), scratchFolder()];
  writeFiles(folder, inFolder("house-notes", SKILL_FILES));
  await server.cli(["import", folder, "--owner", "acme"]);
  rmSync(folder, { recursive: true });
  await actWithKey(page, (await server.api("/keys", { json: { name: "a", role: "author", owner: "acme" } })).body.key);

  await page.goto(`${server.url}/skills/acme/house-notes?tab=evaluation`);
  await page.getByRole("link", { name: "Evaluate", exact: true }).click();
  await expect(page.getByText("5 tasks, 10 solves")).toBeVisible();
  await page.getByLabel("Number of tasks").fill("3");
  await expect(page.getByText("3 tasks, 6 solves")).toBeVisible();
  await expect(page.getByLabel("No sandbox")).toHaveCount(0);
  await page.getByLabel("Solvers").fill("typo");
  await page.getByRole("button", { name: "Check the models" }).click();
  await expect(page.getByText("typo: The model typo answered 400")).toBeVisible();
  await page.getByLabel("Solvers").fill("");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Start" }).click();
  await expect(page.getByRole("list", { name: "Stages" })).toContainText("Solve4 of 6", { timeout: 30_000 });
  await page.route("**/api/health", (route) => route.abort());
  await expect(page.getByText("The server is not answering")).toBeVisible();
  await page.unroute("**/api/health");
  await expect(page.getByText("The server is not answering")).toBeHidden();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByText("Finished steps are kept")).toBeVisible();
  isStuck = false;
  await page.getByRole("button", { name: "Resume" }).click();
  await expect(page.getByText(/^✓Done$/)).toBeVisible({
    timeout: 30_000,
  });
  await expect(page.getByText("+37.5").first()).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "87.5" }).first().click();
  await expect(page.getByText("out.txt (added)")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Evaluation 1" }).click();
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Keep as the suite" }).click();
  await expect(page.getByRole("heading", { name: "Suite" })).toBeVisible();
  await page.getByText("Note 1", { exact: true }).click();
  await page.getByLabel("Prompt").first().fill("Write a <b>short</b> note.");
  await page.getByLabel("Weight").first().fill("");
  await page.getByRole("button", { name: "Save the suite" }).click();
  await expect(page.getByText("weight: must be a number")).toBeVisible();
  await page.getByLabel("Weight").first().pressSequentially("0.5");
  await page.goBack();
  await page.goForward();
  await expect(page.getByLabel("Weight").first()).toHaveValue("0.5");
  const suite = "/skills/acme/house-notes/suite";
  const { tasks } = (await server.api(suite)).body;
  await server.api(suite, { method: "PUT", json: { tasks: tasks.map((task) => ({ ...task, setup: "true" })) } });
  await page.getByRole("button", { name: "Save the suite" }).click();
  await expect(page.getByText("since you opened it")).toBeVisible();
  await page.getByRole("button", { name: "Save mine in its place" }).click();
  await expect(page.getByText("adds 0 tasks, changes 3 and removes 0")).toBeVisible();
  await expect(page.getByText("It awaits a curator")).toBeVisible();
  await expectAccessible(page);

  await actWithKey(page);
  await page.goto(`${server.url}/evaluations`);
  await page.getByRole("link", { name: "acme/house-notes" }).click();
  await page.getByRole("button", { name: "Accept this suite" }).click();
  await expect(page.getByText("Accepted:")).toBeVisible();

  await page.goto(`${server.url}/evaluations/1`);
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Withdraw" }).click();
  await expect(page.getByText("A curator has withdrawn it")).toBeVisible();
  await model.close();
});
