import { expect, test } from "vitest";
import { DEFAULT_POLICY } from "@/lib/core/gate/policy";
import { describeEntry, describeSubject } from "./audit-words";

test("an entry says what changed, and no more", () => {
  const before = { approved: false, blocked: false };
  expect(describeEntry({ action: "version.approve", before, after: { digest: "ab".repeat(32) } })).toEqual([
    "Version: abababababab",
    "Approved: no → yes",
  ]);
  expect(describeEntry({ action: "invitation.withdraw", before: { role: "author" }, after: null })).toEqual([
    "Role was author",
  ]);
  const after = { ...DEFAULT_POLICY, minQuality: 0.8, floors: { cost_awareness: 0.5 }, refuseHurts: true };
  expect(describeEntry({ action: "deployment.update", before: DEFAULT_POLICY, after })).toEqual([
    "Minimum quality: 0.6 → 0.8",
    "Refuse skills that hurt: no → yes",
    "Floor on cost awareness: none → 0.5",
  ]);
});

test("a key has its name", () => {
  expect(describeSubject({ subject: "key 4", keyName: "CI $1" })).toBe("key “CI $1” (no. 4)");
});
