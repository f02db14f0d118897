import { expect, test } from "vitest";
import { runCli } from "../support/server";

test("the command warns of a log that has a header and no rows", async () => {
  const said = async (input: string) => (await runCli(["ingest", "-", "--dry-run"], { input })).stderr;
  expect(await said("skill,success\n")).toContain("It holds no rows.");
  expect(await said("skill,success\na/b,yes\n")).not.toContain("warning");
});
