import type { Db } from "@/db/connection";
import { can, permit } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { AppError, messageOf } from "@/lib/common/errors";
import { giveWay } from "@/lib/common/give-way";
import type { Input } from "@/lib/common/parse";
import { parse } from "@/lib/common/parse";
import { describeLimit, limit } from "@/lib/common/settings/limits";
import { foldCase, ownerOf } from "@/lib/common/skill-id";
import { plural } from "@/lib/common/text";
import { entriesOf, isComplete, readCatalog } from "@/lib/decoding/skills/catalog-json";
import type { FileTree } from "@/lib/decoding/skills/file-tree";
import { countSkills, findSkills, type RefusedSkill } from "@/lib/decoding/skills/find-skills";
import { noSkillsIn } from "@/lib/decoding/skills/open-path";
import type { Upload } from "@/lib/decoding/skills/open-upload";
import { rateOffThread } from "@/lib/quality/evaluator/rate-off-thread";
import { skillsByKey } from "@/lib/skills/lookup";
import { defaultOwner } from "./default-owner";
import { emptyReply, type ImportOptions, type ImportReply, type Incoming, importOptionsSchema } from "./incoming";
import { parcelLabels } from "./parcel";
import { storeBatch } from "./store-batch";
import { knownVersions } from "./store-versions";

/** A batch holds the embedded database, and so every page, for about a tenth of a second. */
const BATCH = { entries: 250, folders: 25, bytes: 2 ** 21 };

/** Imports skill folders or a catalog. A bad skill is reported and stops no other. */
export async function importSkills(
  db: Db,
  actor: Actor,
  upload: Upload,
  input: Input<typeof importOptionsSchema> = {},
): Promise<ImportReply> {
  const options = parse(importOptionsSchema, input);
  permit(actor, "author", options.owner);
  options.owner ??= defaultOwner(actor);
  const reply = emptyReply();
  const items =
    "tree" in upload ? fromTree(upload.tree, options, reply) : fromCatalog(upload.catalog, actor, options, reply);
  let batch: Incoming[] = [];
  let bytes = 0;
  const flush = async (): Promise<void> => {
    await storeBatch(db, actor, await evaluated(db, batch, reply), options, reply);
    batch = [];
    bytes = 0;
    await giveWay({ toPages: true });
  };
  for await (const item of items) {
    if ("refused" in item) reply.rejected.push({ skill: item.id, path: item.path, message: item.refused });
    else if (!can(actor, "author", ownerOf(item.id))) {
      reply.rejected.push({
        skill: item.id,
        path: item.path,
        message: `The namespace "${ownerOf(item.id)}" is not yours. Give one of your own as the owner.`,
      });
    } else {
      batch.push(item);
      bytes += item.files?.reduce((sum, file) => sum + file.bytes.length, 0) ?? item.description.length;
      if (batch.length >= (item.files ? BATCH.folders : BATCH.entries) || bytes >= BATCH.bytes) await flush();
    }
  }
  await flush();
  return reply;
}

async function* fromTree(
  tree: FileTree,
  { owner }: ImportOptions,
  reply: ImportReply,
): AsyncGenerator<Incoming | RefusedSkill> {
  if (countSkills(tree) === 0) {
    const [skipped] = tree.skipped;
    throw skipped
      ? new AppError("invalid", `The archive holds no skill that can be read. ${skipped.path}: ${skipped.message}`)
      : noSkillsIn("The archive");
  }
  reply.warnings.push(...tree.skipped.slice(0, 1000));
  const relabel = await parcelLabels(tree);
  for await (const skill of findSkills(tree, relabel ? { packed: true } : { owner })) {
    const found = relabel?.(skill) ?? skill;
    if ("refused" in found) yield found;
    else {
      for (const message of found.warnings) reply.warnings.push({ skill: found.id, path: found.path, message });
      yield { ...found, description: found.document.description, body: found.document.body };
    }
  }
}

function* fromCatalog(
  catalog: unknown,
  actor: Actor,
  { owner }: ImportOptions,
  reply: ImportReply,
): Generator<Incoming | RefusedSkill> {
  if (entriesOf(catalog).length > limit("requestRecords")) {
    throw new AppError(
      "too_large",
      `The catalog has more than ${describeLimit("requestRecords", "entries")}. \`skillgauge import\` sends a larger one in parts.`,
    );
  }
  const curates = can(actor, "curate");
  let unrated = 0;
  for (const entry of readCatalog(catalog, { owner })) {
    if (!("refused" in entry) && !(curates && isComplete(entry.claimed))) unrated++;
    yield "refused" in entry || !curates ? entry : { ...entry, curated: entry.claimed };
  }
  if (unrated === 0) return;
  const why = curates ? "without all five eval_* ratings" : "from an author, whose eval_* ratings are ignored";
  const message = `${plural(unrated, "entry", "entries")} came ${why}. An unrated skill passes no gate: import its folder, or have a curator rate it.`;
  reply.warnings.push({ path: "skills", message });
}

/** Rates the folders that are not stored yet, outside any transaction. */
async function evaluated(db: Db, batch: Incoming[], reply: ImportReply): Promise<Incoming[]> {
  if (!batch[0]?.files) return batch;
  const skills = await skillsByKey(
    db,
    batch.map(({ id }) => foldCase(id)),
  );
  const ready: Incoming[] = [];
  for (const item of batch) {
    const { id, path, digest, folder = "", files = [] } = item;
    const skill = skills.get(foldCase(id));
    const known = skill?.latestVersionId && (await knownVersions(db, [{ skill, digest }])).size > 0;
    try {
      ready.push(known ? item : { ...item, evaluation: await rateOffThread({ folder, files }) });
    } catch (error) {
      reply.rejected.push({ skill: id, path, message: `It could not be rated: ${messageOf(error)}` });
    }
    await giveWay();
  }
  return ready;
}
