import { sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { unnest } from "@/db/unnest";
import { can } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { foldCase, LOCAL_OWNER, nameOf } from "@/lib/common/skill-id";
import { candidatesFor } from "@/lib/skills/lookup";
import { IS_SHOWN } from "@/lib/skills/skill";
import { addAliases } from "@/lib/skills/write-skills";
import type { ImportReply } from "./incoming";
import type { Placed } from "./store-versions";

/** An author cannot claim an alias that another skill already has, which would make logs under it ambiguous. */
export async function storeAliases(tx: Db, actor: Actor, items: Placed[], reply: ImportReply): Promise<void> {
  const wanted = items.flatMap(({ skill, path, aliases = [] }) => aliases.map((alias) => ({ alias, skill, path })));
  const holders = await candidatesFor(tx, can(actor, "curate") ? [] : wanted.map(({ alias }) => foldCase(alias)));
  const free = wanted.filter(({ alias, skill, path }) => {
    const other = holders.get(foldCase(alias))?.find(({ id }) => id !== skill.id);
    if (other)
      reply.warnings.push({ skill: skill.slug, path, message: `The alias ${alias} stays with ${other.slug}.` });
    return !other;
  });
  await addAliases(
    tx,
    free.map(({ alias, skill }) => ({ alias, skillId: skill.id })),
  );
}

/** Skills that logs made before this import, under a bare or plugin name that now means an imported skill. */
export async function mergesToOffer(db: Db, items: Placed[]): Promise<ImportReply["merges"]> {
  const guesses = items.flatMap(({ skill: { slug }, aliases = [] }) =>
    [
      `${LOCAL_OWNER}/${nameOf(slug)}`,
      ...aliases.map((alias) => (alias.includes(":") ? alias.replace(":", "/") : `${LOCAL_OWNER}/${alias}`)),
    ].map((logged) => ({
      slug,
      logged,
    })),
  );
  const given = unnest(guesses, {
    logged: ["text", ({ logged }) => foldCase(logged)],
    target: ["text", ({ slug }) => slug],
  });
  return rows(
    db,
    sql`select found.slug as from, target as into from ${given}, lateral (
          select slug from skills where key = logged and latest_version_id is null and ${IS_SHOWN} limit 1) found`,
  );
}
