"use server";

import { fieldsOf, inputOf, serverAction } from "@/app/_edge/server-action";
import type { FormReply } from "@/components/ui/action-form";
import { unchecked } from "@/lib/common/parse";
import { mergeSkills, type Reshaped, remapName, renameSkill, retireSkill } from "@/lib/curation/housekeeping";

/** Makes a change only once the curator has seen the very warnings that it has now. */
async function afterWarning<Given>(
  form: FormData,
  change: (given: Given) => Promise<Reshaped>,
  done: (id: string) => string,
): Promise<FormReply> {
  const { confirmed = "", ...fields } = fieldsOf(form);
  const warning = (await change(unchecked({ ...fields, dryRun: true }))).warnings.join(" ");
  if (warning && warning !== confirmed) return { message: warning, asks: true };
  return { message: done((await change(unchecked(fields))).id) };
}

export const renameAction = serverAction("curate", ({ db, actor }, form: FormData) =>
  afterWarning(form, renameSkill.bind(null, db, actor), (id) => `It is now ${id}. The old id still leads there.`),
);

export const mergeAction = serverAction("curate", ({ db, actor }, form: FormData) =>
  afterWarning(form, mergeSkills.bind(null, db, actor), (id) => `Merged into ${id}. The old id still leads there.`),
);

export const retireAction = serverAction("curate", async ({ db, actor }, form: FormData) => ({
  message: `${(await retireSkill(db, actor, inputOf(form))).id} is ${form.get("retired") === "false" ? "listed again" : "retired"}.`,
}));

export const remapAction = serverAction("curate", ({ db, actor }, form: FormData) =>
  afterWarning(form, remapName.bind(null, db, actor), (id) => `It now means ${id}.`),
);
