import { and, count, desc, eq, gt, isNotNull, sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { telemetryEvents } from "@/db/schema/agents";
import { executions } from "@/db/schema/runs";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { today } from "@/lib/common/days";
import { type OwnMachine, ownMachines } from "@/lib/machines/machine-status";
import type { WayOfAsking } from "@/lib/runs/record";
import { volumeOf } from "@/lib/runs/volume";

export const USES_LOOKED_AT = 10_000;

export interface AnswerRate {
  agent: string | null;
  asked: WayOfAsking | null;
  uses: number;
  /** Uses whose outcome the agent gave. */
  answered: number;
  interrupted: number;
}

export interface ConnectionStatus {
  machines: OwnMachine[];
  /** Everyone's counted runs in today's window. */
  counted: number;
  answerRates: AnswerRate[];
  /** Telemetry is arriving without skills' names. */
  unnamedSkills: boolean;
}

function answerRates(db: Db): Promise<AnswerRate[]> {
  const { agent, asked, decidedBy, interrupted, success } = executions;
  const latest = db
    .select({ agent, asked, decidedBy, interrupted, success })
    .from(executions)
    .where(and(isNotNull(asked), eq(executions.trusted, true)))
    .orderBy(desc(executions.at))
    .limit(USES_LOOKED_AT)
    .as("latest");
  return db
    .select({
      agent: latest.agent,
      asked: latest.asked,
      uses: count(),
      answered: sql<number>`count(*) filter (where ${latest.decidedBy} = 'agent' and ${latest.success} is not null)`,
      interrupted: sql<number>`count(*) filter (where ${latest.interrupted} and ${latest.success} is null)`,
    })
    .from(latest)
    .groupBy(latest.agent, latest.asked)
    .orderBy(latest.agent, latest.asked);
}

export async function connectionStatus(db: Db, actor: Actor): Promise<ConnectionStatus> {
  permit(actor, "read");
  const unnamed = await db
    .select({ id: telemetryEvents.id })
    .from(telemetryEvents)
    .where(
      and(
        sql`${telemetryEvents.skill} = 'custom_skill'`,
        gt(telemetryEvents.receivedAt, sql`now() - interval '1 hour'`),
      ),
    )
    .limit(1);
  return {
    machines: await ownMachines(db, actor),
    counted: (await volumeOf(db, today())).reduce((sum, { runs }) => sum + runs, 0),
    answerRates: await answerRates(db),
    unnamedSkills: unnamed.length > 0 && can(actor, "report"),
  };
}
