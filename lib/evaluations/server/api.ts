import { z } from "zod";
import type { Operation } from "@/lib/api/operation";
import { checkSchema } from "../check-schema";
import { estimateSchema } from "../estimate";
import { improvementReportSchema } from "../improve/report";
import { reportSchema } from "../report/report-schema";
import { budgetSchema } from "../settings";
import { solveSchema } from "../step-schemas";
import { decisionSchema } from "./decide-proposal";
import { quotaSchema } from "./quota";
import { listedSchema } from "./report";
import { acceptanceSchema } from "./review-suite";
import { startSchema } from "./start";
import { suiteInputSchema, suiteSchema } from "./suites";
import { withdrawalSchema } from "./withdraw";

const get = { method: "GET", access: "author" } as const;
const post = { method: "POST", access: "author", reply: reportSchema } as const;
const SUITE = "/skills/{owner}/{name}/suite";

export const evaluationsApi = {
  start: { ...post, path: "/evaluations", summary: "Start an evaluation", body: startSchema, status: 202 },
  estimate: {
    ...post,
    path: "/evaluations/estimate",
    summary: "Estimate an evaluation",
    body: startSchema,
    reply: estimateSchema,
  },
  check: {
    ...post,
    path: "/evaluations/check",
    summary: "Try each of an evaluation's models with one short call",
    body: startSchema,
    reply: checkSchema,
  },
  list: {
    ...get,
    path: "/evaluations",
    summary: "List the newest evaluations",
    query: z.object({ skill: z.string().optional() }),
    reply: z.object({ evaluations: z.array(listedSchema) }),
  },
  report: { ...get, path: "/evaluations/{id}", summary: "An evaluation's progress and results", reply: reportSchema },
  solve: { ...get, path: "/evaluations/{id}/solves/{solve}", summary: "One solve, with its work", reply: solveSchema },
  cancel: { ...post, path: "/evaluations/{id}/cancel", summary: "Cancel an evaluation" },
  resume: {
    ...post,
    path: "/evaluations/{id}/resume",
    summary: "Resume an evaluation",
    body: budgetSchema,
    status: 202,
  },
  decide: {
    ...post,
    path: "/evaluations/{id}/decision",
    summary: "Accept or reject the edit that an improvement has proven",
    body: decisionSchema,
    reply: improvementReportSchema,
  },
  withdraw: {
    method: "PUT",
    access: "curate",
    path: "/evaluations/{id}/withdrawal",
    summary: "Withdraw an evaluation's trials and runs, or restore them",
    body: withdrawalSchema,
    reply: reportSchema,
  },
  quota: { ...get, path: "/evaluations/quota", summary: "Authors' quota", reply: quotaSchema },
  setQuota: {
    method: "PUT",
    access: "administer",
    path: "/evaluations/quota",
    summary: "Set authors' quota",
    body: quotaSchema,
    reply: quotaSchema,
  },
  suite: { ...get, path: SUITE, summary: "A skill's kept suite", reply: suiteSchema },
  saveSuite: {
    method: "PUT",
    access: "author",
    path: SUITE,
    summary: "Keep a suite",
    body: suiteInputSchema,
    reply: suiteSchema,
  },
  acceptSuite: {
    method: "POST",
    access: "curate",
    path: `${SUITE}/acceptance`,
    summary: "Accept an author's suite",
    body: acceptanceSchema,
    reply: z.object({ id: z.int() }),
  },
  rejectSuite: {
    method: "POST",
    access: "curate",
    path: `${SUITE}/rejection`,
    summary: "Turn an author's suite down, and keep the last accepted one",
    body: acceptanceSchema,
    reply: suiteSchema,
  },
} satisfies Record<string, Operation>;
