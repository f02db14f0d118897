import { expect, test } from "vitest";
import { digestOf } from "@/lib/common/digest";
import { queryDigest } from "@/lib/gate/query-log/record-calls";
import { receiptDigest } from "@/lib/runs/receipts/receipt";

test("digests that users have stored stay as the first release made them", () => {
  expect(digestOf(["é", { a: 1 }])).toBe("52067061cedf64835babe04a");
  expect(queryDigest({ query: "café menu", candidates: null })).toBe("c-Yog-NwuItzC3Eq");
  const run = { at: "2026-01-02T03:04:05.000Z", success: true, tokens: 7, rating: null };
  expect(receiptDigest([run, run])).toBe("sha256:3d7c1a30315bf4df2f50559250e31a8a64410d2493298e8dc59ff79e790f24fb");
});
