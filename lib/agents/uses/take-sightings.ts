import { and, eq, isNull } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { isAny } from "@/db/expressions";
import { skillVersions } from "@/db/schema/catalog";
import { executions } from "@/db/schema/runs";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { reportingKey } from "@/lib/accounts/reporting-key";
import { isAppError } from "@/lib/common/errors";
import { type Input, parse, unchecked } from "@/lib/common/parse";
import { storable } from "@/lib/common/text";
import { noteMachines } from "@/lib/machines/register";
import { storeFailedLoads } from "@/lib/runs/failed-loads";
import { ingestRecords } from "@/lib/runs/ingest";
import { mergeSighting } from "@/lib/runs/merge-run";
import { textDigestOf } from "@/lib/runs/transcripts/loaded-text";
import { findSkill } from "@/lib/skills/find-skill";
import { looseSightingsSchema, type SightingsReply, type sightingsSchema } from "./sighting";

/** The skills that these names mean. A name that is unknown, malformed or ambiguous is left out, and makes no skill. */
async function knownSkills(db: Db, names: unknown[]): Promise<Map<unknown, number>> {
  const ids = new Map<unknown, number>();
  for (const name of new Set(names)) {
    const skill = await findSkill(db, storable(String(name))).catch((error) =>
      isAppError(error) ? null : Promise.reject(error),
    );
    if (skill) ids.set(name, skill.id);
  }
  return ids;
}

/** By the digest of its instructions, each version of a skill whose instructions no other version has. */
async function versionsByText(db: Db, skillId: number): Promise<Map<unknown, string | undefined>> {
  const versions = await db
    .select({ digest: skillVersions.digest, body: skillVersions.body })
    .from(skillVersions)
    .where(and(eq(skillVersions.skillId, skillId), eq(skillVersions.hasFiles, true)));
  const found = new Map<unknown, string | undefined>();
  for (const { digest, body } of versions) {
    const text = textDigestOf(body);
    found.set(text, found.has(text) ? undefined : digest);
  }
  return found;
}

async function proveVersions(db: Db, uses: Record<string, unknown>[]): Promise<void> {
  const unproven = uses.filter(({ version, textDigest }) => !version && textDigest);
  for (const [name, skillId] of await knownSkills(
    db,
    unproven.map(({ skill }) => skill),
  )) {
    const versions = await versionsByText(db, skillId);
    for (const use of unproven) if (use.skill === name) use.version = versions.get(use.textDigest);
  }
}

/** Takes in what was seen of uses on a machine. Several witnesses may send the same one: see `mergeSighting`. */
export async function takeSightings(
  db: Db,
  actor: Actor,
  input: Input<typeof sightingsSchema>,
): Promise<SightingsReply> {
  permit(actor, "report");
  const { uses, failedLoads } = parse(looseSightingsSchema, input);
  const key = await reportingKey(db, actor);
  await noteMachines(db, key.id, uses);
  await proveVersions(db, uses);
  const result = await ingestRecords(db, actor, unchecked(uses), mergeSighting);
  const known = await knownSkills(
    db,
    failedLoads.map(({ skill }) => skill),
  );
  await storeFailedLoads(
    db,
    key.id,
    failedLoads.flatMap(({ id, skill, at }) => {
      const skillId = known.get(skill);
      return skillId ? [{ id, skillId, at: new Date(at) }] : [];
    }),
  );
  const open = await db
    .select({ id: executions.id })
    .from(executions)
    .where(
      and(
        eq(executions.keyId, key.id),
        isAny(
          executions.id,
          uses.map(({ id }) => storable(String(id))),
        ),
        isNull(executions.success),
        isNull(executions.decidedBy),
      ),
    );
  return { ...result, undecided: open.map(({ id }) => id) };
}
