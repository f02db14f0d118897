import { can } from "@/lib/accounts/access";
import { type Actor, SYSTEM } from "@/lib/accounts/actor";
import { shortDigest } from "@/lib/catalog/versions";
import { allWaiting, type Dispute, openDisputes, type WaitingVersion } from "@/lib/catalog/views/review-queue";
import { digestOf } from "@/lib/common/digest";
import { skillPath } from "@/lib/common/skill-id";
import { type WaitingProposal, waitingProposals } from "@/lib/evaluations/server/proposals";
import { reviewPath } from "../watch/awaiting-review";
import type { Said, Section } from "./section";

type Item = WaitingVersion | Dispute | WaitingProposal;

function describeOne(actor: Actor, item: Item): Pick<Said, "tag" | "evidence" | "action"> {
  if ("evaluationId" in item) {
    const action = { label: "Read the edit", path: `/evaluations/${item.evaluationId}` };
    return { tag: "Proposed edit", evidence: [item.summary], action };
  }
  return {
    tag: "finding" in item ? "Disputed finding" : "New version",
    evidence: [
      "finding" in item
        ? `${item.disputedBy} disputes a finding in version ${shortDigest(item.digest)}: “${item.dispute}”`
        : `Version ${shortDigest(item.digest)} waits for a curator's approval.`,
    ],
    action: { label: can(actor, "curate") ? "Review" : "See the version", path: reviewPath(item) },
  };
}

export const waitingSection: Section<Item> = {
  edition: async (db) => digestOf([await openDisputes(db, SYSTEM), await waitingProposals(db)]),
  items: async (db) => [
    ...(await openDisputes(db, SYSTEM)),
    ...(await waitingProposals(db)),
    ...(await allWaiting(db)),
  ],
  idOf(item) {
    if ("evaluationId" in item) return `proposal ${item.evaluationId}`;
    return "finding" in item ? `dispute ${item.versionId} ${item.finding.fingerprint}` : `review ${item.versionId}`;
  },
  skillsOf: (item) => ("evaluationId" in item && !item.isOpenToAuthors ? [] : [item.skillId]),
  describe: async (_, actor, items) =>
    items.map((item) => ({ title: item.slug, path: skillPath(item.slug), ...describeOne(actor, item) })),
};
