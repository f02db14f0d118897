import { expect, test } from "vitest";
import { inventories, machines } from "@/db/schema/machines";
import { testDatabase } from "@/db/testing/database";
import { SYSTEM } from "@/lib/accounts/actor";
import { testActor } from "@/lib/accounts/testing/actors";
import { importGood, versions } from "@/lib/catalog/testing/catalog";
import { DAY_MS } from "@/lib/common/days";
import { sha256 } from "@/lib/common/digest";
import { addException, savePolicy } from "@/lib/gate/deployments/save-policy";
import { assignmentFor } from "./assignment";
import { forgetMachines, forgetSilentMachines, SILENT_DAYS } from "./forget";
import { listMachines } from "./list-machines";
import { machinesOverview } from "./overview";
import { previewWithReach } from "./preview-reach";
import { reportInventory } from "./report-inventory";

const t = testDatabase();

async function fleet() {
  await importGood(t.db);
  await savePolicy(t.db, SYSTEM, "team", { feed: "admitted" });
  const [key, [{ digest }]] = [await testActor(t.db, "reporter"), await versions(t.db)];
  const copy = (rest = {}) => ({ name: "invoice-summary", digest, origin: "user", synced: true, off: false, ...rest });
  const report = (id, ...skills) => reportInventory(t.db, key, id, { agent: "codex", deployment: "team", skills });
  const steps = async () =>
    Object.fromEntries((await listMachines(t.db, SYSTEM)).machines.map(({ id, inStep }) => [id, inStep]));
  return { key, digest, copy, report, steps };
}

test("a ban puts machines behind at once, and its progress follows their reports", async () => {
  const { key, digest, copy, report, steps } = await fleet();
  const before = await assignmentFor(t.db, key, "team", { machine: "silent" });
  expect(before.assignment.skills).toMatchObject([
    { id: "acme/invoice-summary", name: "invoice-summary", version: digest },
  ]);
  const renamed = copy({ name: "renamed", origin: "project", synced: false });
  await report("plain", copy());
  await report("own-copy", copy(), renamed);
  expect(await steps()).toEqual({ plain: true, "own-copy": true, silent: false });
  expect((await assignmentFor(t.db, key, "team", {})).etag).toBe(before.etag);

  await addException(t.db, SYSTEM, "team", {
    action: "block",
    skill: "acme/invoice-summary",
    version: "all",
    reason: "Unsafe",
  });
  expect((await assignmentFor(t.db, key, "team", {})).etag).not.toBe(before.etag);
  const gone = async () =>
    (await machinesOverview(t.db, SYSTEM)).bans.map(({ gone, machines }) => `${gone} of ${machines}`);
  expect([await steps(), await gone()]).toEqual([{ plain: false, "own-copy": false, silent: false }, ["0 of 3"]]);
  await report("plain");
  expect((await report("own-copy", renamed)).verdicts).toMatchObject([{ digest, held: { rule: "exception" } }]);
  expect([(await steps())["own-copy"], await gone()]).toEqual([true, ["1 of 3"]]);
  await savePolicy(t.db, SYSTEM, "team", { enforce: "block" });
  expect((await steps())["own-copy"]).toBe(false);
  await report("own-copy", { ...renamed, off: true });
  expect([(await steps())["own-copy"], await gone()]).toEqual([true, ["2 of 3"]]);
});

test("a skill is known by its files and not its name, and a preview counts the machines that it touches", async () => {
  const { copy, report } = await fleet();
  const namesake = copy({ digest: sha256("other files"), origin: "project", synced: false });
  await report("plain", copy());
  expect((await report("namesake", copy(), namesake)).verdicts).toHaveLength(1);
  expect((await machinesOverview(t.db, SYSTEM)).unknown).toEqual([{ name: "invoice-summary", machines: 1, uses: 0 }]);
  const touched = async (change) => (await previewWithReach(t.db, SYSTEM, "team", change)).machines.touched;
  expect([
    await touched({ topK: 5 }),
    await touched({ enforce: "warn", unknownSkills: "block" }),
    await touched({ feed: "approved" }),
  ]).toEqual([0, 1, 2]);
});

test("only its own key speaks for a machine or forgets it, and a silent one goes by itself", async () => {
  const { key, copy, report, steps } = await fleet();
  for (const id of ["a", "b"]) await report(id, copy());
  const stranger = await testActor(t.db, "reporter");
  await expect(reportInventory(t.db, stranger, "a", { agent: "x", deployment: "team", skills: [] })).rejects.toThrow(
    "another key",
  );
  await expect(forgetMachines(t.db, stranger, ["a"])).rejects.toThrow("no such machine");
  await forgetMachines(t.db, key, ["a"]);
  await forgetSilentMachines(t.db);
  expect(await steps()).toEqual({ b: true });
  await t.db.update(machines).set({ lastSeenAt: new Date(Date.now() - (SILENT_DAYS + 1) * DAY_MS) });
  await forgetSilentMachines(t.db);
  expect([await steps(), await t.db.select().from(inventories)]).toEqual([{}, []]);
});
