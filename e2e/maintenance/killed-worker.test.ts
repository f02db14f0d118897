import { once } from "node:events";
import { rmSync } from "node:fs";
import { expect, inject, onTestFinished, test } from "vitest";
import { migrate } from "@/db/migrate";
import { openPostgres } from "@/db/postgres";
import { importGood } from "@/lib/catalog/testing/catalog";
import { DIMENSIONS } from "@/lib/core/quality/quality";
import { startScriptedModel } from "@/lib/model/testing/scripted-model";
import { createDatabase, runSql } from "../support/postgres";
import { scratchFolder } from "../support/server";
import { startWorker } from "./support/worker";

/** A heartbeat, a retry's delay and a poll, with room for a busy machine. */
const PATIENT = { timeout: 120_000, interval: 250 };
const OPINION = Object.fromEntries(DIMENSIONS.map((name) => [name, { reason: "Sample.", rating: 0.9 }]));

test("another worker finishes the job of one that was killed halfway", { timeout: 480_000 }, async () => {
  const [url, dataDir] = [await createDatabase(inject("postgresUrl")), scratchFolder()];
  onTestFinished(() => rmSync(dataDir, { recursive: true }));
  const database = openPostgres(url);
  await migrate(database.db);
  for (const name of ["first", "second"]) await importGood(database.db, { name });
  await database.close();

  // The job asks a model about each skill, and the queue alone would give it 12 hours. One answer never comes.
  const model = await startScriptedModel((_, index) => (index === 1 ? { hang: true } : { json: OPINION }));
  onTestFinished(() => model.close());
  function workerNamed(name: string) {
    const { child } = startWorker(url, { ...model.env, SKILLGAUGE_MODEL: name, SKILLGAUGE_DATA_DIR: dataDir });
    const exited = once(child, "exit");
    const kill = async () => {
      child.kill("SIGKILL");
      return (await exited)[1];
    };
    onTestFinished(kill);
    return { kill };
  }

  const doomed = workerNamed("doomed");
  await expect.poll(() => model.requests.length, PATIENT).toBe(2);
  const [{ id }] = await runSql(url, "select id from pgboss.job where name = 'second-opinions' and state = 'active'");
  const job = async () =>
    (await runSql(url, `select state, retry_count, output from pgboss.job where id = '${id}'`))[0];
  await expect.poll(job, PATIENT).toMatchObject({ output: { aliveAt: expect.any(String) } });
  workerNamed("survivor");
  expect(await doomed.kill()).toBe("SIGKILL");
  expect(await job()).toMatchObject({ state: "active", retry_count: 0 });

  // In place of waiting two minutes.
  const aged = "jsonb_build_object('aliveAt', (output ->> 'aliveAt')::timestamptz - interval '2 minutes')";
  await runSql(url, `update pgboss.job set output = ${aged} where id = '${id}'`);
  await expect.poll(job, PATIENT).toMatchObject({ state: "completed", retry_count: 1 });
  expect(await runSql(url, `select "by" from version_ratings where rater = 'model' order by version_id`)).toEqual([
    { by: "doomed" },
    { by: "survivor" },
  ]);
});
