import { readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "@/e2e/support/server";
import { RestartingEngine } from "./embedded-engine";
import { exportFromCopy, SPOOL } from "./export-embedded";

test("an export from a copy has every commit before it, none in part, and leaves nothing behind", async () => {
  const folder = scratchFolder();
  const engine = await RestartingEngine.open(folder);
  onTestFinished(() => engine.close().then(() => rmSync(folder, { recursive: true })));
  await engine.exec("create table a (n int, content bytea); create table b (n int); checkpoint");
  const write = (n) =>
    engine.transaction(async (tx) => {
      await tx.query("insert into a values ($1, $2)", [n, Uint8Array.of(0, n, 255)]);
      await tx.query("insert into b values ($1)", [n]);
    });
  for (let n = 0; n < 5; n++) await write(n);
  expect((await engine.query("select content from a where n = 4")).rows).toEqual([
    { content: Uint8Array.of(0, 4, 255) },
  ]);

  let written = 5;
  const writing = setInterval(() => write(written++), 2);
  const tables = ["", ""];
  for await (const { index, bytes } of exportFromCopy(engine, folder, ["a (n)", "b (n)"])) tables[index] += bytes;
  clearInterval(writing);
  expect(tables[0]).toMatch(/^0\n1\n2\n3\n4\n/);
  expect(tables[1]).toBe(tables[0]);
  expect(readdirSync(path.join(folder, SPOOL))).toEqual([]);
});
