import { evaluation } from "@/lib/trials/testing/trials";
import { actWithKey, expect, expectAccessible, test } from "../support/browser";

function benchmark(passed: boolean) {
  const runs = [0, 1, 2].flatMap((eval_id) =>
    ["with_skill", "without_skill"].map((configuration) => ({
      eval_id,
      configuration,
      expectations: [
        { text: "Sorts the rows", passed: configuration === "with_skill", evidence: `<b>${configuration}</b> output` },
        { text: "Keeps the header", passed: configuration === "without_skill" || passed, evidence: "See row 1" },
      ],
    })),
  );
  return { name: "benchmark.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify({ runs })) };
}

test("an author uploads results, reads each criterion, and compares a fixed version", async ({ page, server }) => {
  await actWithKey(page);
  for (const [version, fixed] of [
    ["1.0", false],
    ["1.1", true],
  ] as const) {
    await page.goto(`${server.url}/upload/evaluations?skill=acme/tidy`, { waitUntil: "networkidle" });
    await page.getByLabel("Files").setInputFiles(benchmark(fixed));
    await page.getByLabel("Version").fill(version);
    await page.getByRole("button", { name: "Import" }).click();
    await expect(page.getByText("6 trials and 0 tasks added")).toBeVisible();
  }
  await expectAccessible(page);
  await page.getByRole("link", { name: "acme/tidy" }).click();
  await expect(page.getByRole("link", { name: "Hurt 3" })).toBeVisible();
  await page.getByRole("link", { name: "Helped 3" }).click();
  const criterion = page.getByRole("listitem").filter({ hasText: "Sorts the rows" }).first();
  await expect(criterion).toContainText("<b>without_skill</b> output");
  await expect(criterion).toContainText("<b>with_skill</b> output");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Compare the last two" }).click();
  await expect(page.locator("dt", { hasText: "1.1 against 1.0" }).locator("..")).toContainText("+50.0");
});

test("a curator prices two models and is told the cheaper that is as good", async ({ page, server }) => {
  const usage = { inputTokens: 1_000_000, outputTokens: 0 };
  const trials = [
    ...evaluation(90, { ...usage, model: "large" }),
    ...evaluation(88, { ...usage, model: "small" }, "s"),
  ];
  await server.api("/trials", { json: trials });
  await actWithKey(page);
  await page.goto(`${server.url}/models`);
  await expect(page.getByText("costs are unknown")).toBeVisible();
  for (const [model, price] of [
    ["large", "10"],
    ["small", "1"],
  ]) {
    await page.getByRole("combobox", { name: "Model" }).fill(model);
    await page.getByLabel("Input price").fill(price);
    await page.getByLabel("Output price").fill(price);
    await page.getByRole("button", { name: "Save price" }).click();
    await expect(page.getByText(`${model} (agent) is the cheapest model`)).toBeVisible();
  }
  await expect(page.getByText("on 3 shared tasks, at $1.00 a task")).toBeVisible();
  await expectAccessible(page);
});
