import { and, eq, ne, or } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { skillVersions } from "@/db/schema/catalog";
import { skills } from "@/db/schema/skills";
import { can } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { foldCase, ownerOf } from "@/lib/common/skill-id";
import { DIMENSIONS } from "@/lib/core/quality/quality";
import { isComplete } from "@/lib/decoding/skills/catalog-json";
import { readOpinions } from "@/lib/quality/ratings/opinions";
import { writeReports } from "@/lib/quality/ratings/reports";
import { lockCatalog, type Opinion, settleRatings, writeOpinions } from "@/lib/quality/ratings/write-ratings";
import { storeDocuments } from "@/lib/search/store-documents";
import type { SkillRef } from "@/lib/skills/skill";
import { ensureSkills, type SkillChange, updateSkills } from "@/lib/skills/write-skills";
import { selectVersions } from "../versions";
import { markWaiting } from "../waiting";
import type { ImportOptions, ImportReply, Incoming } from "./incoming";
import { revivals } from "./revivals";
import { mergesToOffer, storeAliases } from "./store-aliases";
import { storeFiles } from "./store-files";
import { type Placed, type Stored, storeVersions } from "./store-versions";
import { withoutSuperseded } from "./superseded";
import { withdrawApprovals } from "./withdraw-approvals";

/** Stores skills in one short transaction of bulk statements, and adds the outcome to `reply`. */
export async function storeBatch(
  db: Db,
  actor: Actor,
  items: Incoming[],
  options: ImportOptions,
  reply: ImportReply,
  onStored?: (tx: Db, stored: Stored[]) => Promise<void>,
): Promise<void> {
  if (items.length === 0) return;
  const changedIds = await db.transaction(async (tx) => {
    await lockCatalog(tx);
    const placed = await place(tx, actor, await withoutSuperseded(tx, items, reply), reply);
    const stored = await storeVersions(tx, actor, placed, options);
    await onStored?.(tx, stored);
    const fresh = stored.filter(({ isNew }) => isNew);
    await storeFiles(
      tx,
      fresh.flatMap(({ versionId, files }) => (files ? [{ versionId, files }] : [])),
    );
    await writeReports(
      tx,
      fresh.flatMap(({ versionId, evaluation }) => (evaluation ? [{ versionId, evaluation }] : [])),
    );
    const curated = await changedCuratorRatings(tx, actor, stored);
    await writeOpinions(tx, curated);
    const rated = new Set([...fresh, ...curated].map(({ versionId }) => versionId));
    await settleRatings(tx, [...rated]);
    const replacing = stored.filter(needsReview);
    await withdrawApprovals(tx, actor, replacing, reply);
    await markWaiting(
      tx,
      replacing.map(({ versionId }) => versionId),
    );
    await storeAliases(tx, actor, placed, reply);

    const revived = await revivals(tx, actor, placed, reply);
    const changed = stored.filter(
      ({ skill, versionId }) => rated.has(versionId) || versionId !== skill.latestVersionId || revived.has(skill.id),
    );
    const changes = changed.map(({ id, skill, versionId }): SkillChange => {
      const first = skill.latestVersionId === null;
      const slug = first && foldCase(id) === foldCase(skill.slug) ? id : undefined;
      return {
        id: skill.id,
        slug,
        listed: true,
        retired: revived.has(skill.id) ? false : undefined,
        latestVersionId: versionId,
        provenance: first ? options.provenance : undefined,
      };
    });
    await updateSkills(tx, changes);
    await changeProvenance(tx, actor, placed, options, reply);
    reply.imported += changed.length;
    reply.unchanged += stored.length - changed.length;
    reply.skills.push(...changed.map(({ skill }) => skill.slug));
    reply.blocked.push(...(await hardBlocked(tx, stored)));
    reply.merges.push(...(await mergesToOffer(tx, changed)));
    if (changed[0]) {
      const subject = changed.length === 1 ? changed[0].skill.slug : ownerOf(changed[0].skill.slug);
      const first = changed.slice(0, 20).map(({ skill, digest }) => `${skill.slug}@${digest.slice(0, 12)}`);
      await audit(tx, actor, {
        action: "skill.import",
        subject,
        after: { imported: changed.length, first, ...options },
      });
    }
    return changes.map(({ id }) => id);
  });
  // After the commit, so that the catalog is not locked meanwhile. Search does without them until then.
  await storeDocuments(db, changedIds);
}

async function hardBlocked(tx: Db, stored: Stored[]): Promise<string[]> {
  const { id, safety, executability } = skillVersions;
  const ids = stored.map(({ versionId }) => versionId);
  const zeroed = await selectVersions(tx, and(isAny(id, ids), or(eq(safety, 0), eq(executability, 0))));
  return zeroed.map(({ slug }) => slug);
}

/** It takes another version's place, and is not an entry that a curator has just rated in full. */
function needsReview({ skill: { latestVersionId }, versionId, curated }: Stored): boolean {
  return latestVersionId !== null && latestVersionId !== versionId && !(curated && isComplete(curated));
}

/** An id may lead, through a rename or a merge, into another's namespace or to a skill that the batch already has. */
async function place(tx: Db, actor: Actor, items: Incoming[], reply: ImportReply): Promise<Placed[]> {
  const skills = await ensureSkills(
    tx,
    items.map(({ id }) => id),
  );
  const placed = new Map<number, Placed>();
  for (const item of items) {
    const skill = skills.get(foldCase(item.id)) as SkillRef;
    const refuse = (message: string): number => reply.rejected.push({ skill: item.id, path: item.path, message });
    if (!can(actor, "author", skill.owner)) refuse(`This id now means ${skill.slug}, whose namespace is not yours.`);
    else if (placed.has(skill.id)) refuse(`This id means ${skill.slug}, which this import already holds.`);
    else placed.set(skill.id, { ...item, skill });
  }
  return [...placed.values()];
}

async function changedCuratorRatings(tx: Db, actor: Actor, stored: Stored[]): Promise<Opinion[]> {
  const again = stored.filter(({ curated, isNew }) => curated && !isNew).map(({ versionId }) => versionId);
  const earlier = new Map((await readOpinions(tx, again, "curator")).map((opinion) => [opinion.versionId, opinion]));
  return stored.flatMap(({ versionId, curated = {} }): Opinion[] => {
    const { ratings = {}, notes = {} } = earlier.get(versionId) ?? {};
    const moved = DIMENSIONS.filter((name) => curated[name] !== undefined && curated[name] !== ratings[name]);
    for (const name of moved) delete notes[name];
    return moved.length > 0
      ? [{ versionId, rater: "curator", ratings: { ...ratings, ...curated }, by: actor.label, notes }]
      : [];
  });
}

async function changeProvenance(
  tx: Db,
  actor: Actor,
  placed: Placed[],
  { provenance }: ImportOptions,
  reply: ImportReply,
): Promise<void> {
  const ids = placed.filter(({ skill }) => skill.latestVersionId !== null).map(({ skill }) => skill.id);
  if (!provenance || ids.length === 0) return;
  const differing = await tx
    .select({ id: skills.id, slug: skills.slug, provenance: skills.provenance })
    .from(skills)
    .where(and(isAny(skills.id, ids), ne(skills.provenance, provenance)));
  if (!can(actor, "curate")) {
    for (const row of differing)
      reply.warnings.push({
        skill: row.slug,
        path: "",
        message: `Its provenance stays ${row.provenance}: only a curator changes it.`,
      });
  } else if (differing[0]) {
    await updateSkills(
      tx,
      differing.map(({ id }) => ({ id, provenance })),
    );
    const before = Object.fromEntries(differing.map((row) => [row.slug, row.provenance]));
    await audit(tx, actor, { action: "skill.provenance", subject: differing[0].slug, before, after: provenance });
  }
}
