import { and, count, desc, eq, gt, isNull, or, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { type Db, only } from "@/db/connection";
import { dismissals } from "@/db/schema/alerts";
import { skills } from "@/db/schema/skills";
import { arrayOf } from "@/db/unnest";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { audit } from "@/lib/accounts/audit";
import { DAY_MS } from "@/lib/common/days";
import { AppError } from "@/lib/common/errors";
import { type Input, parse, textSchema } from "@/lib/common/parse";
import { OWNER } from "@/lib/skills/skill";
import { listOf, SECTIONS } from "./lists";
import { SECTION_NAMES } from "./section";

export type Dismissal = typeof dismissals.$inferSelect;

const lineSchema = z.object({ line: textSchema(500) });
const dismissSchema = lineSchema.extend({ section: z.enum(SECTION_NAMES), reason: textSchema(500) });

const audienceOf = (actor: Actor): Dismissal["audience"] => (can(actor, "curate") ? "curators" : "authors");

/** The dismissals that hide lines from this actor now. */
function holdFor(actor: Actor): SQL | undefined {
  permit(actor, "author");
  const isOwn = sql`exists (select from ${skills} where ${skills.id} = ${dismissals.skillId}
    and ${OWNER} = any(${arrayOf("text", actor.owners)}))`;
  return and(
    eq(dismissals.audience, audienceOf(actor)),
    or(isNull(dismissals.until), gt(dismissals.until, new Date())),
    can(actor, "curate") ? undefined : isOwn,
  );
}

export async function dismissedLines(db: Db, actor: Actor): Promise<Set<string>> {
  const found = await db.select({ line: dismissals.line }).from(dismissals).where(holdFor(actor));
  return new Set(found.map(({ line }) => line));
}

/** The latest first. */
export async function listDismissals(
  db: Db,
  actor: Actor,
  { limit, offset }: { limit: number; offset: number },
): Promise<{ total: number; rows: Dismissal[] }> {
  const { total } = await db.select({ total: count() }).from(dismissals).where(holdFor(actor)).then(only);
  const latest = db.select().from(dismissals).where(holdFor(actor)).orderBy(desc(dismissals.at), dismissals.line);
  return { total, rows: await latest.limit(limit).offset(offset) };
}

/** Puts a line away. An alert stays open, and closes by itself. */
export async function dismissLine(db: Db, actor: Actor, input: Input<typeof dismissSchema>): Promise<void> {
  const { section, line, reason } = parse(dismissSchema, input);
  const listed = (await listOf(db, actor, section)).get(line);
  const { describe, returnsAfterDays } = SECTIONS[section];
  const [said] = listed ? await describe(db, actor, [listed.item]) : [];
  if (!listed || !said) throw new AppError("not_found", "That line is no longer on the page. Reload it.");
  const set = {
    skillId: listed.skillId,
    title: said.title,
    reason,
    by: actor.label,
    at: new Date(),
    until: returnsAfterDays ? new Date(Date.now() + returnsAfterDays * DAY_MS) : null,
  };
  await db.transaction(async (tx) => {
    await tx
      .insert(dismissals)
      .values({ audience: audienceOf(actor), line, ...set })
      .onConflictDoUpdate({ target: [dismissals.audience, dismissals.line], set });
    await audit(tx, actor, { action: "today.dismiss", subject: said.title, after: { section }, reason });
  });
}

export async function restoreLine(db: Db, actor: Actor, input: Input<typeof lineSchema>): Promise<void> {
  const { line } = parse(lineSchema, input);
  await db.transaction(async (tx) => {
    const [gone] = await tx
      .delete(dismissals)
      .where(and(holdFor(actor), eq(dismissals.line, line)))
      .returning();
    if (!gone) throw new AppError("not_found", "That line is not dismissed. Reload the page.");
    await audit(tx, actor, { action: "today.restore", subject: gone.title });
  });
}
