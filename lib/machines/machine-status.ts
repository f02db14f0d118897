import { and, desc, eq, gte, or } from "drizzle-orm";
import { z } from "zod";
import type { Db } from "@/db/connection";
import { isoTime } from "@/db/expressions";
import { keys } from "@/db/schema/accounts";
import { machines } from "@/db/schema/machines";
import { executions } from "@/db/schema/runs";
import { skills } from "@/db/schema/skills";
import { can } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { SYSTEM } from "@/lib/accounts/actor";
import { DAY_MS, today, windowStart } from "@/lib/common/days";

const RUNS_LOOKED_AT = 200;
const MACHINES_SHOWN = 8;

export const machineStatusSchema = z.object({
  state: z.enum(["waiting", "counted", "no_outcome", "untrusted", "revoked"]),
  summary: z.string(),
  skill: z.string().optional().describe("Of the run that the summary speaks of."),
});

export type MachineStatus = z.output<typeof machineStatusSchema>;
export type OwnMachine = MachineStatus & { id: string; agent: string; connectedAt: string };

/** Whether this machine's runs count and, if none does, why its latest does not. */
export async function machineStatus(
  db: Db,
  id: string,
  key: { id: number; trusted: boolean; revokedAt?: Date | null },
): Promise<MachineStatus> {
  if (key.revokedAt)
    return { state: "revoked", summary: "Its key has been revoked, so its runs wait on its disk. Connect it again." };
  const runs = await db
    .select({
      skill: skills.slug,
      success: executions.success,
      trusted: executions.trusted,
      interrupted: executions.interrupted,
      asked: executions.asked,
    })
    .from(executions)
    .innerJoin(skills, eq(skills.id, executions.skillId))
    .where(
      and(
        eq(executions.machine, id),
        eq(executions.keyId, key.id),
        gte(executions.at, new Date(windowStart(today()) * DAY_MS)),
      ),
    )
    .orderBy(desc(executions.at))
    .limit(RUNS_LOOKED_AT);
  const [counted, [latest]] = [runs.find(({ success, trusted }) => trusted && success !== null), runs];
  if (counted) return { state: "counted", skill: counted.skill, summary: `Its run of ${counted.skill} counts.` };
  const skill = latest?.skill;
  if (!key.trusted)
    return {
      state: "untrusted",
      skill,
      summary: `${latest ? `Its run of ${skill} arrived, but` : "Its runs will be stored, but"} no curator has trusted its key, so none counts.`,
    };
  if (!latest)
    return {
      state: "waiting",
      summary: "No run has come yet. Restart the agent, and give it a task that uses a skill.",
    };
  if (!latest.trusted)
    return {
      state: "untrusted",
      skill,
      summary: `Its run of ${skill} arrived, but its key is not trusted for that skill's owner.`,
    };
  const why = latest.interrupted
    ? "was interrupted"
    : latest.asked === "never"
      ? "has no outcome, since this agent is never asked for one"
      : latest.asked
        ? "has no outcome, since the agent has not answered yet"
        : "has no outcome, since nobody was asked for one";
  return {
    state: "no_outcome",
    skill,
    summary: `Its use of ${skill} arrived, and ${why}. Only runs with an outcome are scored.`,
  };
}

/** The machines that this person or key connected last. A curator also sees the server's own. */
export async function ownMachines(db: Db, actor: Actor): Promise<OwnMachine[]> {
  const { personId, key } = actor;
  if (!personId && !key) return [];
  const isLocal = can(actor, "curate") ? eq(keys.createdBy, SYSTEM.label) : undefined;
  const found = await db
    .select({
      id: machines.id,
      agent: machines.agent,
      connectedAt: isoTime(machines.connectedAt),
      key: { id: keys.id, trusted: keys.trusted, revokedAt: keys.revokedAt },
    })
    .from(machines)
    .innerJoin(keys, eq(keys.id, machines.keyId))
    .where(or(personId ? eq(keys.personId, personId) : eq(keys.id, key?.id ?? 0), isLocal))
    .orderBy(desc(machines.connectedAt))
    .limit(MACHINES_SHOWN);
  return Promise.all(
    found.map(async ({ key, ...machine }) => ({ ...machine, ...(await machineStatus(db, machine.id, key)) })),
  );
}
