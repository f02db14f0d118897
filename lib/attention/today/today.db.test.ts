import { expect, test } from "vitest";
import { dismissals } from "@/db/schema/alerts";
import { testDatabase } from "@/db/testing/database";
import { SYSTEM } from "@/lib/accounts/actor";
import { testActor } from "@/lib/accounts/testing/actors";
import { closeAlert, openAlert } from "@/lib/alerts/raise";
import { importGood } from "@/lib/catalog/testing/catalog";
import { sha256 } from "@/lib/common/digest";
import { retireSkill } from "@/lib/curation/housekeeping";
import { savePolicy } from "@/lib/gate/deployments/save-policy";
import { reportInventory } from "@/lib/machines/report-inventory";
import { refreshOverlaps } from "@/lib/overlaps/refresh";
import { aggregate } from "@/lib/runs/aggregation/aggregate";
import { ingestRecords } from "@/lib/runs/ingest";
import { runsOf } from "@/lib/runs/testing/runs";
import { dismissLine, listDismissals, restoreLine } from "./dismissals";
import { firstSteps } from "./first-steps";
import { viewToday } from "./view-today";

const t = testDatabase();
const authorOf = (owner) => testActor(t.db, "author", { owner, owners: [owner] });
const section = async (name, actor = SYSTEM, page = {}) =>
  (await viewToday(t.db, actor, { limit: 25, ...page }, [name]))[0];
const titles = async (...given) => (await section(...given)).lines.map(({ title }) => title);

async function send(runs) {
  await ingestRecords(t.db, await testActor(t.db, "reporter"), runs);
  await aggregate(t.db);
}

test("first steps are ticked off, and go once there are skills and runs", async () => {
  const done = async (actor = SYSTEM) => (await firstSteps(t.db, actor)).map((step) => step.done);
  expect(await done()).toEqual([false, false, false, false]);
  await importGood(t.db);
  expect(await done()).toEqual([true, false, false, false]);
  expect(await done(await authorOf("acme"))).toEqual([true, false]);
  await send(runsOf("acme/invoice-summary", 1));
  expect(await done()).toEqual([]);
});

test("mend first orders by failed runs and groups their reasons; an author sees only their own", async () => {
  await send([
    ...runsOf("acme/pdf", 3, 0, { reason: "Error: the pdftotext binary is missing" }),
    ...runsOf("acme/pdf", 2, 0, { reason: "pdftotext binary missing from PATH" }),
    ...runsOf("acme/pdf", 1, 0, { reason: "Error: timed out" }),
    ...runsOf("acme/pdf", 4, 4, { reason: "Worked well" }),
    ...runsOf("other/sql", 100, 93),
    ...runsOf("acme/fine", 5),
  ]);
  expect(await titles("mend")).toEqual(["other/sql", "acme/pdf"]);
  expect((await section("mend", await authorOf("acme"))).lines).toMatchObject([
    {
      title: "acme/pdf",
      evidence: [
        "6 of 10 runs failed in 90 days (60%).",
        "5 gave a reason like “Error: the pdftotext binary is missing”",
        "1 gave the reason “Error: timed out”",
      ],
    },
  ]);
  await expect(section("mend", await testActor(t.db, "reporter"))).rejects.toThrow("needs an author");
});

test("unused lists nothing until use is reported, then the installed first", async () => {
  for (const name of ["idle", "used", "unjudged"]) await importGood(t.db, { name });
  expect(await titles("unused")).toEqual([]);
  await send([...runsOf("acme/used", 1), { skill: "acme/unjudged", success: null }, { skill: "notes", success: null }]);
  expect(await titles("unused")).toEqual(["acme/idle"]);
  const installed = (name, off = false) => ({ name, digest: sha256(name), synced: false, origin: "user", off });
  await reportInventory(t.db, await testActor(t.db, "reporter"), "a-sample-machine", {
    agent: "codex",
    deployment: "default",
    skills: [installed("lint"), installed("kit:notes"), installed("turned-off", true)],
  });
  expect((await section("unused")).lines).toMatchObject([
    { title: "lint", evidence: [expect.stringContaining("installed on 1 machine")] },
    { title: "acme/idle", action: { retire: "acme/idle" } },
  ]);
  await retireSkill(t.db, SYSTEM, { skill: "acme/idle" });
  expect(await titles("unused")).toEqual(["lint"]);
});

test("alerts and waiting versions come and go with no stale line", async () => {
  const alert = (subject) => ({ kind: "new_gap", subject, summary: subject, path: "/" });
  await openAlert(t.db, alert("first"));
  expect(await titles("alerts")).toEqual(["first"]);
  await closeAlert(t.db, alert("first"), "Over.");
  await openAlert(t.db, alert("second"));
  expect(await titles("alerts")).toEqual(["second"]);
  expect(await titles("alerts", await authorOf("acme"))).toEqual([]);
  expect(await titles("waiting")).toEqual([]);
  await importGood(t.db, {}, { provenance: "agent" });
  expect(await titles("waiting")).toEqual(["acme/invoice-summary"]);
});

test("a key that is bound to a deployment sees no other deployment's alerts", async () => {
  const { id } = await savePolicy(t.db, SYSTEM, "team", { minQuality: 0.5 });
  await openAlert(t.db, { kind: "new_gap", subject: "1", summary: "A gap", path: "/", details: { deploymentId: id } });
  const boundTo = (deployment) => ({ ...SYSTEM, key: { id: 1, deployment } });
  expect([await titles("alerts", boundTo("Team")), await titles("alerts", boundTo("default"))]).toEqual([
    ["A gap"],
    [],
  ]);
});

test("a dismissal needs a reason, leaves totals and pages right, can be undone, and lapses", async () => {
  await send([4, 3, 2, 1].flatMap((failed) => runsOf(`acme/s${failed}`, failed, 0)));
  const line = (await section("mend")).lines[1].id;
  await expect(dismissLine(t.db, SYSTEM, { section: "mend", line, reason: " " })).rejects.toThrow("reason: is empty");
  const dismiss = () => dismissLine(t.db, SYSTEM, { section: "mend", line, reason: "Known" });
  for (const _ of [1, 2]) await dismiss();
  expect(await section("mend", SYSTEM, { limit: 1, offset: 1 })).toMatchObject({
    total: 3,
    lines: [{ title: "acme/s2" }],
  });
  expect(await listDismissals(t.db, SYSTEM, { limit: 9, offset: 0 })).toMatchObject({
    total: 1,
    rows: [{ title: "acme/s3", reason: "Known" }],
  });
  await restoreLine(t.db, SYSTEM, { line });
  expect((await section("mend")).total).toBe(4);
  await dismiss();
  await t.db.update(dismissals).set({ until: new Date(Date.now() - 1) });
  expect((await section("mend")).total).toBe(4);
});

test("an author's dismissal hides a pair from neither its other author nor the curators", async () => {
  for (const owner of ["acme", "other"]) await importGood(t.db, {}, { owner });
  await refreshOverlaps(t.db);
  const [acme, other] = [await authorOf("acme"), await authorOf("other")];
  const line = (await section("overlaps", acme)).lines[0].id;
  const dismissal = { section: "overlaps", line, reason: "Ours came first" };
  await expect(dismissLine(t.db, other, dismissal)).rejects.toThrow("no longer on the page");
  await dismissLine(t.db, acme, dismissal);
  const totals = await Promise.all(
    [acme, other, SYSTEM].map(async (actor) => (await section("overlaps", actor)).total),
  );
  expect(totals).toEqual([0, 1, 1]);
  await expect(restoreLine(t.db, other, { line })).rejects.toThrow("not dismissed");
});
