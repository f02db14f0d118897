import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

const CHECKOUT = new URL("../../scripts/checkout.mjs", import.meta.url).href;

function stepExiting(code: number) {
  const child = `console.log("PROGRESS".toLowerCase()); console.warn("WARNING".toLowerCase()); process.exitCode = ${code}`;
  const script = `(await import("${CHECKOUT}")).step(process.execPath, ["-e", ${JSON.stringify(child)}])`;
  return spawnSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" });
}

test("a step of the first start shows only its warnings, unless it fails", () => {
  expect(stepExiting(0)).toMatchObject({ status: 0, stdout: "", stderr: "warning\n" });
  expect(stepExiting(1)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(/^warning\nprogress\nskillgauge: .* failed/),
  });
});
