"use server";

import { fieldsOf, inputOf, serverAction } from "@/app/_edge/server-action";
import { addWebhook, removeWebhook, testWebhook } from "@/lib/alerts/webhooks/manage";
import { AppError } from "@/lib/common/errors";

export const addWebhookAction = serverAction("administer", async ({ db, actor, origin }, form: FormData) => ({
  message: "Added. This secret signs its messages, and is shown only now.",
  copy: (await addWebhook(db, actor, inputOf(form), origin)).secret,
}));

export const removeWebhookAction = serverAction("administer", async ({ db, actor }, form: FormData) => {
  await removeWebhook(db, actor, fieldsOf(form).id);
});

export const testWebhookAction = serverAction("administer", async ({ db, actor }, form: FormData) => {
  const { state, outcome } = await testWebhook(db, actor, fieldsOf(form).id);
  if (state !== "delivered") throw new AppError("invalid", `The test was not delivered. ${outcome}`);
  return { message: `Delivered. ${outcome}` };
});
