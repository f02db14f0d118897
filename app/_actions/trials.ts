"use server";

import { fieldsOf, inputOf, serverAction } from "@/app/_edge/server-action";
import { unchecked } from "@/lib/common/parse";
import { withdrawTask } from "@/lib/trials/intake/task-standings";
import { removePrice, setPrice } from "@/lib/trials/prices";
import { setDomain } from "@/lib/trials/set-domain";

export const saveDomain = serverAction("curate", async ({ db, actor }, form: FormData) => {
  const { skill = "", domain = null } = fieldsOf(form);
  await setDomain(db, actor, skill, { domain });
});

export const savePrice = serverAction("curate", async ({ db, actor }, form: FormData) => {
  const { model, inputUsd, outputUsd } = fieldsOf(form);
  await setPrice(db, actor, unchecked({ model, inputUsd: Number(inputUsd), outputUsd: Number(outputUsd) }));
});

export const dropPrice = serverAction("curate", async ({ db, actor }, form: FormData) => {
  await removePrice(db, actor, inputOf(form));
});

export const setTaskWithdrawn = serverAction("curate", async ({ db, actor }, form: FormData) => {
  const { skill = "", task = "", withdrawn } = fieldsOf(form);
  await withdrawTask(db, actor, skill, { task, withdrawn: withdrawn === "true" });
});
