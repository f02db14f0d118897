import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { arrayOf, type Columns, chunks, columnNames, unnest } from "@/db/unnest";
import type { FiledTrial } from "./merge-trial";

const BATCH = 2000;

const COLUMNS: Columns<FiledTrial> = {
  id: ["text", (trial) => trial.id],
  task: ["text", (trial) => trial.task],
  title: ["text", (trial) => trial.title],
  agent: ["text", (trial) => trial.agent],
  model: ["text", (trial) => trial.model],
  judge: ["text", (trial) => trial.judge],
  condition: ["text", (trial) => trial.condition],
  goal_completion: ["float8", (trial) => trial.goalCompletion],
  instruction_following: ["float8", (trial) => trial.instructionFollowing],
  criteria: ["jsonb", (trial) => (trial.criteria.length > 0 ? JSON.stringify(trial.criteria) : null)],
  error: ["text", (trial) => trial.error],
  input_tokens: ["bigint", (trial) => trial.inputTokens],
  output_tokens: ["bigint", (trial) => trial.outputTokens],
  total_tokens: ["bigint", (trial) => trial.totalTokens],
  cost_usd: ["float8", (trial) => trial.costUsd],
  duration_ms: ["float8", (trial) => trial.durationMs],
  domain: ["text", (trial) => trial.domain],
  version: ["text", (trial) => trial.version],
  solve: ["text", (trial) => trial.solve],
  skill_used: ["boolean", (trial) => trial.skillUsed],
  edition: ["text", (trial) => trial.edition ?? null],
};

const camelCase = (column: string): string => column.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

/** A row of `trials` under the field names of a FiledTrial. */
export const TRIAL_FIELDS = sql.raw(
  Object.keys(COLUMNS)
    .map((column) => `${column === "criteria" ? "coalesce(criteria, '[]')" : column} as "${camelCase(column)}"`)
    .concat(
      `to_jsonb(skill_ids) as "skillIds"`,
      `to_char(at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') as at`,
    )
    .join(", "),
);

export type KnownTrial = FiledTrial & { assumedVersion: string | null };

export async function knownTrials(tx: Db, keyId: number, ids: string[]): Promise<Map<string, KnownTrial>> {
  const known = await rows<KnownTrial>(
    tx,
    sql`select ${TRIAL_FIELDS}, assumed_version as "assumedVersion" from trials
        where key_id = ${keyId} and id = any(${arrayOf("text", ids)})`,
  );
  return new Map(known.map((trial) => [trial.id, trial]));
}

export async function writeTrials(
  tx: Db,
  keyId: number,
  trials: (FiledTrial & { bareNames: string[] })[],
): Promise<void> {
  const replaced = sql.raw(
    Object.keys(COLUMNS)
      .map((column) => `${column} = excluded.${column}`)
      .join(", "),
  );
  for (const batch of chunks(trials, BATCH)) {
    const given = unnest(batch, {
      ...COLUMNS,
      at: ["timestamptz", (trial) => trial.at],
      skill_ids: ["text", (trial) => `{${trial.skillIds}}`],
      bare_names: ["json", (trial) => JSON.stringify(trial.bareNames)],
      sole_skill: [
        "int",
        (trial) => (trial.skillIds.length === 1 && trial.condition !== "old_skill" ? trial.skillIds[0] : null),
      ],
    });
    await tx.execute(sql`
      insert into trials (${columnNames(COLUMNS)}, key_id, at, skill_ids, bare_names, assumed_version)
      select ${columnNames(COLUMNS)}, ${keyId}, coalesce(at, now()), skill_ids::int[],
             array(select json_array_elements_text(bare_names)),
             (select digest from skills join skill_versions newest on newest.id = latest_version_id
              where skills.id = sole_skill)
      from ${given}
      on conflict (key_id, id) do update set ${replaced}`);
  }
}

export async function removeTrials(tx: Db, keyId: number, trials: FiledTrial[]): Promise<void> {
  const ids = trials.map((trial) => trial.id);
  await tx.execute(sql`delete from trials where key_id = ${keyId} and id = any(${arrayOf("text", ids)})`);
}
