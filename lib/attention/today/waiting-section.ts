import { can } from "@/lib/accounts/access";
import { SYSTEM } from "@/lib/accounts/actor";
import { shortDigest } from "@/lib/catalog/versions";
import { allWaiting, type Dispute, openDisputes, type WaitingVersion } from "@/lib/catalog/views/review-queue";
import { digestOf } from "@/lib/common/digest";
import { skillPath } from "@/lib/common/skill-id";
import { reviewPath } from "../watch/awaiting-review";
import type { Section } from "./section";

export const waitingSection: Section<WaitingVersion | Dispute> = {
  edition: async (db) => digestOf(await openDisputes(db, SYSTEM)),
  items: async (db) => [...(await openDisputes(db, SYSTEM)), ...(await allWaiting(db))],
  idOf: (item) =>
    "finding" in item ? `dispute ${item.versionId} ${item.finding.fingerprint}` : `review ${item.versionId}`,
  skillsOf: ({ skillId }) => [skillId],
  describe: async (_, actor, items) =>
    items.map((item) => ({
      title: item.slug,
      path: skillPath(item.slug),
      tag: "finding" in item ? "Disputed finding" : "New version",
      evidence: [
        "finding" in item
          ? `${item.disputedBy} disputes a finding in version ${shortDigest(item.digest)}: “${item.dispute}”`
          : `Version ${shortDigest(item.digest)} waits for a curator's approval.`,
      ],
      action: { label: can(actor, "curate") ? "Review" : "See the version", path: reviewPath(item) },
    })),
};
