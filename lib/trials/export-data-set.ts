import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { digestOf } from "@/lib/common/digest";
import { requireSkill } from "@/lib/skills/find-skill";
import { trialsMatching } from "./figures/load-trials";
import { type KnownTrial, TRIAL_FIELDS } from "./intake/trial-rows";
import { taskPages } from "./list-tasks";
import { skillLabels, slugsOf } from "./skill-labels";
import { isWithdrawn } from "./withdrawn-tasks";

const PAGE = 500;

type Row = KnownTrial & { keyId: number; clashes: boolean };
type Scope = { skill?: string };

const skillIdOf = async (db: Db, { skill }: Scope): Promise<number | undefined> =>
  skill === undefined ? undefined : (await requireSkill(db, skill)).id;

/** One line of a data set. What is unknown is left out. */
export function jsonLine(record: object): string {
  const known = Object.entries(record).filter(
    ([, value]) => value !== null && !(Array.isArray(value) && value.length === 0),
  );
  return `${JSON.stringify(Object.fromEntries(known))}\n`;
}

async function* trialLines(db: Db, skillId: number | undefined): AsyncGenerator<string> {
  const matching = trialsMatching({ skillIds: skillId === undefined ? undefined : [skillId] });
  let last: Row | undefined;
  do {
    const page: Row[] = await rows<Row>(
      db,
      sql`select ${TRIAL_FIELDS}, assumed_version as "assumedVersion", key_id as "keyId",
                 exists (select from trials other where other.id = trials.id and other.key_id < trials.key_id) as clashes
          from trials where ${matching} and not ${isWithdrawn("trials")} and (id, key_id) > (${last?.id ?? ""}::text, ${last?.keyId ?? 0}::int)
          order by id, key_id limit ${PAGE}`,
    );
    const labels = await skillLabels(
      db,
      page.flatMap((trial) => trial.skillIds),
    );
    const lines = page.map(({ id, task, skillIds, keyId, clashes, assumedVersion, ...trial }) =>
      jsonLine({
        // Ids are unique only within a key, and one key will import them all.
        id: clashes ? `trial-${digestOf([keyId, id])}` : id,
        task,
        skills: slugsOf(labels, skillIds),
        ...trial,
        version: trial.version ?? assumedVersion,
      }),
    );
    yield lines.join("");
    last = page[PAGE - 1];
  } while (last);
}

/** Trusted trials as JSON Lines, a page at a time. */
export async function exportTrials(db: Db, actor: Actor, scope: Scope): Promise<AsyncGenerator<string>> {
  permit(actor, "read");
  return trialLines(db, await skillIdOf(db, scope));
}

async function* taskLines(db: Db, skillId: number | undefined): AsyncGenerator<string> {
  for await (const tasks of taskPages(db, { skillId })) yield tasks.map(jsonLine).join("");
}

export async function exportTasks(db: Db, actor: Actor, scope: Scope): Promise<AsyncGenerator<string>> {
  permit(actor, "read");
  return taskLines(db, await skillIdOf(db, scope));
}
