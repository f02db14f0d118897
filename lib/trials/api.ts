import { z } from "zod";
import type { Operation } from "@/lib/api/operation";
import { rowIdSchema } from "@/lib/common/parse";
import { intakeQuerySchema, intakeReplySchema, notesSchema } from "@/lib/decoding/intake-schema";
import { deltasQuerySchema } from "./figures/list-deltas";
import { taskWithdrawalSchema } from "./intake/task-standings";
import { priceSchema } from "./prices";
import { deltasReplySchema, modelsReplySchema } from "./reply-schemas";
import { domainSchema } from "./set-domain";
import { taskSchema } from "./task-record";
import { trialSchema } from "./trial-record";

const text = z.string().optional();
const intake = {
  method: "POST",
  access: "report",
  query: intakeQuerySchema,
  records: true,
  reply: intakeReplySchema.extend(notesSchema.shape),
} as const;
const dataSet = {
  method: "GET",
  access: "read",
  query: z.object({ skill: text }),
  reply: "application/x-ndjson",
} as const;

export const trialsApi = {
  addTrials: { ...intake, path: "/trials", summary: "Store trials", body: trialSchema },
  addTasks: { ...intake, path: "/tasks", summary: "Store tasks and their rubrics", body: taskSchema },
  exportTrials: { ...dataSet, path: "/trials", summary: "Export trusted trials" },
  exportTasks: { ...dataSet, path: "/tasks", summary: "Export trusted tasks" },
  deleteTrials: {
    method: "DELETE",
    path: "/trials",
    summary: "Remove a skill's trials",
    access: "curate",
    query: z.object({ skill: z.string(), key: rowIdSchema.optional().describe("Only those that this key sent.") }),
    reply: z.object({ deleted: z.int() }),
  },
  deltas: {
    method: "GET",
    path: "/deltas",
    summary: "Skill Delta by model, domain or skill",
    access: "read",
    query: deltasQuerySchema,
    reply: deltasReplySchema,
  },
  models: { method: "GET", path: "/models", summary: "Compare models", access: "read", reply: modelsReplySchema },
  prices: {
    method: "GET",
    path: "/prices",
    summary: "List prices",
    access: "read",
    reply: z.object({ prices: z.array(priceSchema) }),
  },
  setPrice: {
    method: "PUT",
    path: "/prices",
    summary: "Set a model's price",
    access: "curate",
    body: priceSchema,
    reply: priceSchema,
  },
  removePrice: {
    method: "DELETE",
    path: "/prices",
    summary: "Remove a model's price",
    access: "curate",
    query: priceSchema.pick({ model: true }),
    reply: priceSchema,
  },
  withdrawTask: {
    method: "PUT",
    path: "/skills/{owner}/{name}/tasks/withdrawal",
    summary: "Withdraw a task's trials, or restore them",
    access: "curate",
    body: taskWithdrawalSchema,
    reply: taskWithdrawalSchema,
  },
  setDomain: {
    method: "PUT",
    path: "/skills/{owner}/{name}/domain",
    summary: "Set a skill's domain",
    access: "curate",
    body: domainSchema,
    reply: domainSchema,
  },
} satisfies Record<string, Operation>;
