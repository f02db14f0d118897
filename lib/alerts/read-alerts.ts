import { and, count, desc, eq, isNotNull, isNull, type SQL, sql } from "drizzle-orm";
import { type Db, only } from "@/db/connection";
import { isoTime } from "@/db/expressions";
import { alerts } from "@/db/schema/alerts";
import { deployments } from "@/db/schema/gate";
import { skills } from "@/db/schema/skills";
import { arrayOf } from "@/db/unnest";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { type Input, parse } from "@/lib/common/parse";
import { OWNER } from "@/lib/skills/skill";
import { type Alert, alertQuerySchema } from "./schemas";

/** The newest first. */
export function selectAlerts(db: Db, where: SQL | undefined, limit = 1000, offset = 0): Promise<Alert[]> {
  const { id, kind, summary, path, closedBecause } = alerts;
  return db
    .select({
      id,
      kind,
      skill: skills.slug,
      summary,
      path,
      since: isoTime(alerts.since),
      openedAt: isoTime(alerts.openedAt),
      closedAt: isoTime(alerts.closedAt),
      closedBecause,
    })
    .from(alerts)
    .leftJoin(skills, eq(skills.id, alerts.skillId))
    .where(where)
    .orderBy(desc(id))
    .limit(limit)
    .offset(offset);
}

/** For a key that is bound to a deployment: leaves out the alerts of the others. */
export function withinDeployment(bound: string | null | undefined): SQL | undefined {
  if (!bound) return undefined;
  return sql`not exists (select from ${deployments} where ${deployments.name} <> lower(${bound})
    and ${deployments.id} = (${alerts.details} ->> 'deploymentId')::int)`;
}

/** A curator sees every alert, and an author those of their own skills. */
export async function listAlerts(
  db: Db,
  actor: Actor,
  input: Input<typeof alertQuerySchema> = {},
): Promise<{ total: number; alerts: Alert[] }> {
  permit(actor, "author");
  const { state, kind, limit, offset } = parse(alertQuerySchema, input);
  const where = and(
    state && (state === "open" ? isNull : isNotNull)(alerts.closedAt),
    kind && eq(alerts.kind, kind),
    can(actor, "curate") ? undefined : sql`${OWNER} = any(${arrayOf("text", actor.owners)})`,
    withinDeployment(actor.key?.deployment),
  );
  const { total } = await db
    .select({ total: count() })
    .from(alerts)
    .leftJoin(skills, eq(skills.id, alerts.skillId))
    .where(where)
    .then(only);
  return { total, alerts: await selectAlerts(db, where, limit, offset) };
}
