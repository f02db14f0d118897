"use server";

import { fieldsOf, serverAction } from "@/app/_edge/server-action";
import type { Viewer } from "@/lib/accounts/viewer";
import { acceptRelease } from "@/lib/catalog/rerating/evaluator-release";
import { rerateVersion } from "@/lib/catalog/review/rerate-version";
import { reviewFinding } from "@/lib/catalog/review/review-finding";
import { reviewVersions } from "@/lib/catalog/review/review-versions";
import { setProvenance } from "@/lib/catalog/review/set-provenance";
import { waitingVersions } from "@/lib/catalog/views/review-queue";
import type { ListQuery } from "@/lib/common/list";
import { unchecked } from "@/lib/common/parse";
import { plural } from "@/lib/common/text";
import { DIMENSIONS } from "@/lib/core/quality/quality";
import { servedInstead } from "@/lib/curation/stopped-skills";

const DECIDED: Record<string, string> = { approve: "Approved", block: "Blocked", clear: "Took back the decision on" };

async function fallbackNote({ db, actor }: Viewer, form: FormData): Promise<string> {
  const older = await servedInstead(db, actor, form.getAll("versionId").map(Number));
  const ids = [...new Set(older.map(({ id }) => id))].join(", ");
  return ids && ` An older version of ${ids} is now served. The top of the skill's page offers to stop it altogether.`;
}

export const rerateAction = serverAction("curate", async (viewer, form: FormData) => {
  const { db, actor } = viewer;
  const fields = fieldsOf(form);
  const typed = DIMENSIONS.filter((name) => fields[name] !== fields[`was_${name}`]);
  const ratings = Object.fromEntries(
    typed.map((name) => [name, fields[name] === undefined ? null : Number(fields[name])]),
  );
  await rerateVersion(db, actor, fields.versionId, unchecked({ ratings, reason: fields.reason }));
  return { message: `The ratings are saved.${await fallbackNote(viewer, form)}` };
});

export const findingAction = serverAction("author", async ({ db, actor }, form: FormData) => {
  const { versionId, verdict, ...rest } = fieldsOf(form);
  await reviewFinding(db, actor, versionId, unchecked({ ...rest, action: verdict }));
});

export const reviewAction = serverAction("curate", async (viewer, form: FormData) => {
  const { db, actor } = viewer;
  const { reviewed } = await reviewVersions(
    db,
    actor,
    unchecked({ ...fieldsOf(form), versionIds: form.getAll("versionId") }),
  );
  return {
    message: `${DECIDED[String(form.get("decision"))]} ${plural(reviewed, "version")}.${await fallbackNote(viewer, form)}`,
  };
});

export const waitingListAction = serverAction(
  "curate",
  ({ db, actor }, query: ListQuery) => waitingVersions(db, actor, query),
  { readOnly: true },
);

export const provenanceAction = serverAction("curate", async ({ db, actor }, form: FormData) => {
  const { skill = "", provenance } = fieldsOf(form);
  await setProvenance(db, actor, skill, unchecked({ provenance }));
  return { message: "The provenance is saved." };
});

export const acceptReleaseAction = serverAction("curate", async ({ db, actor }, _: FormData) => {
  await acceptRelease(db, actor);
});
