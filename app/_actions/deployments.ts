"use server";

import { redirect } from "next/navigation";
import { z } from "zod";
import { fieldsOf, inputOf, serverAction } from "@/app/_edge/server-action";
import { AppError } from "@/lib/common/errors";
import { parse } from "@/lib/common/parse";
import { plural } from "@/lib/common/text";
import { PRESET_NAMES, presetPolicy } from "@/lib/core/gate/policy";
import { stopSkill } from "@/lib/curation/stopped-skills";
import { deleteBattery } from "@/lib/gate/battery/saved-batteries";
import { bindException } from "@/lib/gate/deployments/changed-policy";
import { exceptionSchema } from "@/lib/gate/deployments/policy-schema";
import { deleteDeployment, renameDeployment } from "@/lib/gate/deployments/rename-and-delete";
import { savePolicy } from "@/lib/gate/deployments/save-policy";
import { changeSettings } from "@/lib/gate/deployments/settings";
import { type FeedListRequest, feedList } from "@/lib/gate/feed/feed-list";
import { approveForFeed, reviewFeed } from "@/lib/gate/feed/review-feed";
import { type ListRequest, previewList } from "@/lib/gate/preview/preview-list";
import { previewWithReach } from "@/lib/machines/preview-reach";
import { decideRollout } from "@/lib/rollouts/decide";

type Change = { name: string; change: object };

export const createDeploymentAction = serverAction("curate", async ({ db, actor }, form: FormData) => {
  const { name = "", preset } = fieldsOf(form);
  const policy = presetPolicy(parse(z.enum(PRESET_NAMES), preset));
  redirect(`/deployments/${(await savePolicy(db, actor, name, { ...policy, revision: 0 })).name}`);
});

export const previewAction = serverAction(
  "curate",
  ({ db, actor }, { name, change }: Change) => previewWithReach(db, actor, name, change, true),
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

export const previewListAction = serverAction(
  "curate",
  ({ db, actor }, request: ListRequest) => previewList(db, actor, request),
  { readOnly: true },
);

export const feedListAction = serverAction(
  "curate",
  async ({ db, actor }, { name, list, query }: FeedListRequest) =>
    feedList(db, await reviewFeed(db, actor, name), list, query),
  { readOnly: true },
);

export const settingsAction = serverAction("curate", async ({ db, actor }, form: FormData) => {
  const { name = "", ...settings } = fieldsOf(form);
  await changeSettings(db, actor, name, settings);
  return { message: "Saved." };
});

export const approveAction = serverAction("curate", async ({ db, actor }, form: FormData) => {
  const { name = "" } = fieldsOf(form);
  const versionIds = form.getAll("versionId");
  if (versionIds.length === 0) throw new AppError("invalid", "Tick at least one version.");
  const { approved } = await approveForFeed(db, actor, name, { versionIds });
  return { message: `Approved ${plural(approved, "version")}.` };
});

export const deleteBatteryAction = serverAction("curate", async ({ db, actor }, form: FormData) => {
  const { name = "", battery = "" } = fieldsOf(form);
  await deleteBattery(db, actor, name, battery);
});

export const stopSkillAction = serverAction("curate", ({ db, actor }, form: FormData) =>
  stopSkill(db, actor, inputOf(form)),
);

export const renameDeploymentAction = serverAction("curate", async ({ db, actor }, form: FormData) => {
  const renamed = await renameDeployment(db, actor, fieldsOf(form).name ?? "", inputOf(form));
  redirect(`/deployments/${renamed.name}/history`);
});

export const deleteDeploymentAction = serverAction("curate", async ({ db, actor }, form: FormData) => {
  await deleteDeployment(db, actor, fieldsOf(form).name ?? "");
  redirect("/deployments");
});

export const decideRolloutAction = serverAction("curate", async ({ db, actor }, form: FormData) => {
  const { name = "", id = "" } = fieldsOf(form);
  await decideRollout(db, actor, name, id, inputOf(form));
  return { message: "Decided. Machines follow it at their next sync." };
});
