import { expect, test } from "vitest";
import { testDatabase } from "@/db/testing/database";
import { SYSTEM } from "@/lib/accounts/actor";
import { importSkills } from "@/lib/catalog/importing/import-skills";
import { catalogEntry, importGood } from "@/lib/catalog/testing/catalog";
import { standingAt } from "@/lib/core/gate/profile";
import { savePolicy } from "../deployments/save-policy";
import { reviewFeed } from "../feed/review-feed";
import { previewPolicy } from "./preview-policy";

const t = testDatabase();

test("the slider's listing is the feed's at every threshold, also where an earlier version takes over", async () => {
  const description =
    "Summarise supplier invoices as a table of totals. Use when asked what is owed, to whom and by when.";
  await importGood(t.db, { description });
  await importGood(t.db, { description: "Invoices.", body: "Do it well." });
  await importGood(t.db, { name: "second", description });
  await importSkills(t.db, SYSTEM, { catalog: [catalogEntry("no-files", 1)] }, { owner: "acme" });
  const { profile } = await previewPolicy(t.db, SYSTEM, "default", {});
  const seen = new Set();
  for (let threshold = 0; threshold <= 1000; threshold += 50) {
    await savePolicy(t.db, SYSTEM, "default", { minQuality: threshold / 1000, feed: "admitted" });
    const { listing } = await reviewFeed(t.db, SYSTEM, "default");
    expect(standingAt(profile, threshold).listing).toEqual(listing);
    seen.add(Object.values(listing).join());
  }
  expect([...seen].slice(0, 2)).toEqual([`2,21,${description.length + 9}`, `2,21,${2 * description.length}`]);
});
