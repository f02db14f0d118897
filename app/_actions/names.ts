"use server";

import { inputOf, serverAction } from "@/app/_edge/server-action";
import { mergeSkills, remapName, renameSkill, retireSkill } from "@/lib/curation/housekeeping";

export const renameAction = serverAction("curate", async ({ db, actor }, form: FormData) => ({
  message: `It is now ${(await renameSkill(db, actor, inputOf(form))).id}. The old id still leads there.`,
}));

export const mergeAction = serverAction("curate", async ({ db, actor }, form: FormData) => ({
  message: `Merged into ${(await mergeSkills(db, actor, inputOf(form))).id}. The old id still leads there.`,
}));

export const retireAction = serverAction("curate", async ({ db, actor }, form: FormData) => ({
  message: `${(await retireSkill(db, actor, inputOf(form))).id} is ${form.get("retired") === "false" ? "listed again" : "retired"}.`,
}));

export const remapAction = serverAction("curate", async ({ db, actor }, form: FormData) => {
  await remapName(db, actor, inputOf(form));
});
