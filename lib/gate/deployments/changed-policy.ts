import type { Db } from "@/db/connection";
import { versionsOf } from "@/lib/catalog/versions";
import { AppError } from "@/lib/common/errors";
import { ALL_VERSIONS, type Exception, exceptionKey, type Policy } from "@/lib/core/gate/policy";
import { passesHardGate } from "@/lib/core/quality/quality";
import { namedVersion } from "./named-version";
import { type ExceptionInput, type PolicyChange, policyChangeSchema } from "./policy-schema";

/** The policy that a change leads to. A preview and a save both come through here, so they cannot differ. */
export async function changedPolicy(db: Db, live: Policy, { exceptions, ...change }: PolicyChange): Promise<Policy> {
  const given = Object.entries(change).filter(([key, value]) => key in policyChangeSchema.shape && value !== undefined);
  const byVersion = new Map<string, Exception>();
  for (const input of exceptions ?? live.exceptions) {
    // One that stands already is kept even if its skill has since been renamed or rated 0.
    const standing = live.exceptions.find(
      (one) => one.skill === input.skill && one.version === input.version && one.action === input.action,
    );
    const exception = standing ? { ...standing, reason: input.reason } : await bindException(db, input);
    byVersion.set(exceptionKey(exception), exception);
  }
  return { ...live, ...Object.fromEntries(given), exceptions: [...byVersion.values()] };
}

/** Ties an exception to the version, or the whole skill, that it means. */
export async function bindException(db: Db, { action, skill, version, reason }: ExceptionInput): Promise<Exception> {
  if (version?.toLowerCase() === ALL_VERSIONS) {
    if (action === "admit")
      throw new AppError("invalid", "Only a block can cover every version. Admit them one at a time.", {
        field: "version",
      });
    const { skillId, slug } = await namedVersion(db, skill);
    const first = (await versionsOf(db, skillId)).reduce((least, { id }) => Math.min(least, id), Infinity);
    return { action, versionId: first, skill: slug, version: ALL_VERSIONS, reason };
  }
  const { id, slug, digest, ratings } = await namedVersion(db, skill, version);
  if (action === "admit" && !(ratings && passesHardGate(ratings))) {
    const why = ratings ? `has ${ratings.safety === 0 ? "a safety" : "an executability"} of 0` : "is unrated";
    throw new AppError(
      "invalid",
      `${slug} ${why}. No exception lifts the hard gate: it takes a new version or a re-rating.`,
    );
  }
  return { action, versionId: id, skill: slug, version: digest, reason };
}
