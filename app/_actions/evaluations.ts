"use server";

import { redirect } from "next/navigation";
import { fieldsOf, serverAction } from "@/app/_edge/server-action";
import { suitePath } from "@/components/evaluations/paths";
import { unchecked } from "@/lib/common/parse";
import { describeEstimate } from "@/lib/evaluations/estimate";
import { cautionsOf } from "@/lib/evaluations/resolve-settings";
import { cancelEvaluation, resumeEvaluation } from "@/lib/evaluations/server/control";
import { decideProposal } from "@/lib/evaluations/server/decide-proposal";
import { setQuota } from "@/lib/evaluations/server/quota";
import { acceptSuite, keepTasksOf, rejectSuite } from "@/lib/evaluations/server/review-suite";
import { checkEvaluation, planEvaluation, startEvaluation } from "@/lib/evaluations/server/start";
import { withdrawEvaluation } from "@/lib/evaluations/server/withdraw";
import { readPrompts } from "@/lib/evaluations/triggers/read-prompts";
import { forgetDeletedTrials } from "@/lib/uploads/ledger/follow-changes";

const NUMBERS = ["tasks", "repeats", "concurrency", "maxTokens", "maxUsd", "perDay", "promptCount"];
const LISTS = ["solvers", "passEnv"];
const SWITCHES = ["unprompted", "allowSetup", "allowNetwork", "noSandbox", "realQueries"];

function typed(form: FormData): Record<string, unknown> {
  const fields = Object.entries(fieldsOf(form)).filter(([name, text]) => !name.startsWith("$") && text.trim());
  const read = (name: string, text: string): unknown => {
    if (NUMBERS.includes(name)) return Number(text);
    if (LISTS.includes(name)) return text.split(/[\s,]+/).filter(Boolean);
    return SWITCHES.includes(name) || text;
  };
  return Object.fromEntries(fields.map(([name, text]) => [name, read(name, text)]));
}

/** The form as a request to start, with its file of prompts read. */
async function requestOf(form: FormData): Promise<Record<string, unknown>> {
  const file = form.get("promptFile");
  if (!(file instanceof File) || (file.size === 0 && /^(undefined|blob|)$/.test(file.name))) return typed(form);
  const prompts = await readPrompts([new Uint8Array(await file.arrayBuffer())], file.name);
  return { ...typed(form), prompts, promptFile: file.name };
}

export const preview = serverAction(
  "author",
  async ({ db, actor }, form: FormData) => {
    const { estimate, settings, brief } = await planEvaluation(db, actor, await requestOf(form));
    return [
      describeEstimate(estimate),
      ...(estimate.warnings ?? []),
      ...cautionsOf(settings, { judged: !brief?.triggers }),
    ].join(" ");
  },
  { readOnly: true },
);

export const check = serverAction(
  "author",
  ({ db, actor }, form: FormData) => checkEvaluation(db, actor, typed(form)),
  {
    readOnly: true,
  },
);

export const start = serverAction("author", async ({ db, actor }, form: FormData): Promise<void> => {
  redirect(`/evaluations/${await startEvaluation(db, actor, await requestOf(form))}`);
});

export const cancel = serverAction("author", ({ db, actor }, form: FormData) =>
  cancelEvaluation(db, actor, fieldsOf(form).id),
);

export const resume = serverAction("author", ({ db, actor }, form: FormData) =>
  resumeEvaluation(db, actor, fieldsOf(form).id, typed(form)),
);

export const withdraw = serverAction("curate", ({ db, actor }, form: FormData) => {
  const { id, withdrawn } = fieldsOf(form);
  return withdrawEvaluation(db, actor, id, { withdrawn: withdrawn === "true" }, forgetDeletedTrials);
});

export const decide = serverAction("author", async ({ db, actor }, form: FormData) => {
  await decideProposal(db, actor, fieldsOf(form).id, unchecked(typed(form)));
});

export const keepTasks = serverAction("author", async ({ db, actor }, form: FormData): Promise<void> => {
  const { id, skill = "" } = fieldsOf(form);
  await keepTasksOf(db, actor, id, skill);
  redirect(suitePath(skill));
});

export const accept = serverAction("curate", async ({ db, actor }, form: FormData) => {
  const { id, skill = "" } = fieldsOf(form);
  await acceptSuite(db, actor, skill, { id });
});

export const reject = serverAction("curate", async ({ db, actor }, form: FormData) => {
  const { id, skill = "" } = fieldsOf(form);
  await rejectSuite(db, actor, skill, { id });
});

export const saveQuota = serverAction("administer", async ({ db, actor }, form: FormData) => {
  await setQuota(db, actor, unchecked(typed(form)));
  return { message: "Saved." };
});
