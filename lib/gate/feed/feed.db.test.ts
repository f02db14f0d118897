import { createHash } from "node:crypto";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { testDatabase } from "@/db/testing/database";
import { SYSTEM, visitor } from "@/lib/accounts/actor";
import { rerateVersion } from "@/lib/catalog/review/rerate-version";
import { importGood, versions } from "@/lib/catalog/testing/catalog";
import { requireSkill } from "@/lib/skills/find-skill";
import { findDeployment } from "../deployments/find-deployment";
import { addException, savePolicy } from "../deployments/save-policy";
import { changeSettings } from "../deployments/settings";
import { importSample } from "../testing/sample";
import { installOffer } from "./install-offer";
import { approveForFeed, reviewFeed } from "./review-feed";
import { attachScan } from "./scans";
import { feedArchive, feedIndex } from "./serve-feed";

const t = testDatabase();
const listed = async (address = "default", actor = visitor(true)) => (await feedIndex(t.db, actor, address)).skills;
const sarif = (results, more = {}) => ({
  version: "2.1.0",
  runs: [{ tool: { driver: { name: "scanner" } }, results, ...more }],
});

test("a feed lists approved versions with true digests, and keeps the approved one while a newer waits", async () => {
  await importGood(t.db);
  await importSample(t.db);
  expect(await listed()).toEqual([]);
  const { awaiting, withoutFiles } = await reviewFeed(t.db, SYSTEM, "default");
  expect(withoutFiles).toBe(2);
  await importGood(t.db, { name: "imported-later" });
  expect(await approveForFeed(t.db, SYSTEM, "default", { skills: "all", upTo: awaiting[0].versionId })).toEqual({
    approved: 1,
  });
  await importGood(t.db, { extra: "A second version." });
  const [newer, older] = await versions(t.db);
  const [entry, ...others] = await listed();
  expect([entry.version, others]).toEqual([older.digest, []]);
  const bytes = await feedArchive(t.db, visitor(true), "default", `${older.id}.zip`);
  expect(entry.digest).toBe(`sha256:${createHash("sha256").update(bytes).digest("hex")}`);
  expect(Object.keys(unzipSync(bytes))).toContain("SKILL.md");
  await expect(feedArchive(t.db, visitor(true), "default", `${newer.id}.zip`)).rejects.toMatchObject({
    kind: "not_found",
  });
});

test("the first approved keeps a shared name", async () => {
  await importGood(t.db);
  await importGood(t.db, {}, { owner: "zeta" });
  await approveForFeed(t.db, SYSTEM, "default", { skills: ["zeta/invoice-summary"] });
  await approveForFeed(t.db, SYSTEM, "default", { skills: "all" });
  expect(await reviewFeed(t.db, SYSTEM, "default")).toMatchObject({
    listed: [{ id: "zeta/invoice-summary" }],
    clashes: [{ id: "acme/invoice-summary", winner: "zeta/invoice-summary" }],
  });
});

test("a zero stops every address, whatever exception came before", async () => {
  await importGood(t.db);
  await savePolicy(t.db, SYSTEM, "default", { minQuality: 0, feed: "admitted" });
  await addException(t.db, SYSTEM, "default", { action: "admit", skill: "invoice-summary", reason: "Trusted" });
  const offer = async () => installOffer(t.db, SYSTEM, await requireSkill(t.db, "invoice-summary"));
  const { path, version } = await offer();
  const addresses = ["default", path.slice("/d/".length)];
  for (const address of addresses) expect(await listed(address)).toHaveLength(1);
  await rerateVersion(t.db, SYSTEM, version.id, { ratings: { safety: 0 }, reason: "Sends data out" });
  expect((await offer()).refusal).toMatch(/safety is 0/);
  for (const address of addresses) {
    expect(await listed(address)).toEqual([]);
    await expect(feedArchive(t.db, SYSTEM, address, `${version.id}.zip`)).rejects.toMatchObject({ kind: "not_found" });
  }
});

test("a private instance serves a feed only at its secret address, which can be replaced", async () => {
  const address = `default.${(await findDeployment(t.db, "default")).feedToken}`;
  expect(await listed(address, visitor(false))).toEqual([]);
  await changeSettings(t.db, SYSTEM, "default", { newFeedAddress: true });
  for (const wrong of [address, "default", "default.", `_1.${"0".repeat(32)}`]) {
    await expect(listed(wrong, visitor(false))).rejects.toMatchObject({ kind: "not_found" });
  }
});

test("a deployment can require a clean scan of that very version", async () => {
  await importGood(t.db);
  await savePolicy(t.db, SYSTEM, "default", { feed: "admitted", requireCleanScan: true });
  const countAfter = async (log) => {
    await attachScan(t.db, SYSTEM, { skill: "invoice-summary" }, log);
    return (await listed()).length;
  };
  expect(await listed()).toEqual([]);
  expect(await countAfter(sarif([{ ruleId: "default-level-is-warning" }]))).toBe(0);
  expect(await countAfter(sarif([{ level: "error", suppressions: [{ kind: "inSource" }] }]))).toBe(0);
  await expect(countAfter(sarif(undefined))).rejects.toThrow(/did not run/);
  await expect(countAfter(sarif([], { invocations: [{ executionSuccessful: false }] }))).rejects.toThrow(
    /scanner failed/,
  );
  expect(await countAfter(sarif([{ level: "note" }, { kind: "pass" }]))).toBe(1);
  await importGood(t.db, { extra: "Not scanned." });
  expect((await listed())[0].version).toBe((await versions(t.db))[1].digest);
});
