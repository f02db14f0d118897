import type { Db } from "@/db/connection";
import { can } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { importSkills } from "@/lib/catalog/importing/import-skills";
import type { ImportReply, importOptionsSchema } from "@/lib/catalog/importing/incoming";
import type { Input } from "@/lib/common/parse";
import { foldCase, LOCAL_OWNER, ownerOf } from "@/lib/common/skill-id";
import type { Upload } from "@/lib/decoding/skills/open-upload";
import { candidatesFor } from "@/lib/skills/lookup";
import { mergeSkills } from "./housekeeping";

type Merges = ImportReply["merges"];

/** An import, followed by the merges that it makes certain. */
export async function importAndMerge(
  db: Db,
  actor: Actor,
  upload: Upload,
  input: Input<typeof importOptionsSchema> = {},
): Promise<ImportReply> {
  const reply = await importSkills(db, actor, upload, input);
  return { ...reply, merges: await joinLoggedRuns(db, actor, reply.merges) };
}

/**
 * Joins runs logged as `plugin:name` before the import to the one skill that now has that alias, and gives back the
 * merges that stay offers. A bare name is only a guess, and an author's manifest must not take another's runs.
 */
async function joinLoggedRuns(db: Db, actor: Actor, merges: Merges): Promise<Merges> {
  if (!can(actor, "curate")) return merges;
  const offers: Merges = [];
  for (const merge of merges) {
    const alias = foldCase(merge.from.replace("/", ":"));
    const certain = ownerOf(merge.from) !== LOCAL_OWNER && (await candidatesFor(db, [alias])).get(alias)?.length === 1;
    if (certain) await mergeSkills(db, actor, merge);
    else offers.push(merge);
  }
  return offers;
}
