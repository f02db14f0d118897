import { and, eq, inArray } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { type AlertKind, alerts } from "@/db/schema/alerts";
import { skillPath } from "@/lib/common/skill-id";
import { escapeRegExp } from "@/lib/common/text";
import type { SkillRef } from "@/lib/skills/skill";

type Named = Pick<SkillRef, "id" | "slug">;

/** A merge moves versions. The other kinds are about the old skill's own runs, so their watchers close them. */
const OF_VERSIONS: AlertKind[] = ["awaiting_review", "rollout"];

/** The id as a whole word, which a sentence's full stop may follow. */
function wholeId(slug: string): RegExp {
  const [literal, part] = [escapeRegExp(slug), String.raw`[\p{L}\p{N}_/-]`];
  return new RegExp(String.raw`(?<!${part}|\.)${literal}(?!\.?${part})`, "gu");
}

/** After a rename or a merge, gives a skill's alerts its new id, in their text and their links. */
export async function followSkill(tx: Db, from: Named, to: Named): Promise<void> {
  const found = await tx
    .select({ id: alerts.id, summary: alerts.summary, path: alerts.path })
    .from(alerts)
    .where(and(eq(alerts.skillId, from.id), from.id === to.id ? undefined : inArray(alerts.kind, OF_VERSIONS)));
  for (const { id, summary, path } of found)
    await tx
      .update(alerts)
      .set({
        skillId: to.id,
        summary: summary.replace(wholeId(from.slug), () => to.slug),
        path: path.replace(/^\/skills\/[^?]+/, () => skillPath(to.slug)),
      })
      .where(eq(alerts.id, id));
}
