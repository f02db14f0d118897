"use server";

import { redirect } from "next/navigation";
import { fieldsOf, serverAction } from "@/app/_edge/server-action";
import { parse, unchecked } from "@/lib/common/parse";
import { plural } from "@/lib/common/text";
import { deleteBattery } from "@/lib/gate/battery/saved-batteries";
import { bindException } from "@/lib/gate/deployments/changed-policy";
import { exceptionSchema } from "@/lib/gate/deployments/policy-schema";
import { revertPolicy, savePolicy } from "@/lib/gate/deployments/save-policy";
import { changeSettings } from "@/lib/gate/deployments/settings";
import { approveForFeed } from "@/lib/gate/feed/review-feed";
import { previewPolicy } from "@/lib/gate/preview/preview-policy";

type Change = { name: string; change: object };

export const createDeploymentAction = serverAction("curate", async ({ db, actor }, form: FormData) => {
  const { name = "", minQuality } = fieldsOf(form);
  redirect(`/deployments/${(await savePolicy(db, actor, name, { minQuality, revision: 0 })).name}`);
});

export const previewAction = serverAction(
  "curate",
  ({ db, actor }, { name, change }: Change) => previewPolicy(db, actor, name, change, true),
  { readOnly: true },
);

export const bindExceptionAction = serverAction(
  "curate",
  ({ db }, form: FormData) => bindException(db, parse(exceptionSchema, fieldsOf(form))),
  { readOnly: true },
);

export const applyAction = serverAction("curate", async ({ db, actor }, { name, change }: Change) => {
  const { revision, policy } = await savePolicy(db, actor, name, change);
  return { revision, policy };
});

export const revertAction = serverAction("curate", async ({ db, actor }, form: FormData) => {
  const { name = "", ...revert } = fieldsOf(form);
  await revertPolicy(db, actor, name, unchecked(revert));
});

export const settingsAction = serverAction("curate", async ({ db, actor }, form: FormData) => {
  const { name = "", ...settings } = fieldsOf(form);
  await changeSettings(db, actor, name, settings);
  return { message: "Saved." };
});

export const approveAction = serverAction("curate", async ({ db, actor }, form: FormData) => {
  const { name = "", upTo, all } = fieldsOf(form);
  const { approved } = await approveForFeed(
    db,
    actor,
    name,
    unchecked({ upTo, skills: all ? "all" : form.getAll("skill") }),
  );
  return { message: `Approved ${plural(approved, "version")}.` };
});

export const deleteBatteryAction = serverAction("curate", async ({ db, actor }, form: FormData) => {
  const { name = "", battery = "" } = fieldsOf(form);
  await deleteBattery(db, actor, name, battery);
});
