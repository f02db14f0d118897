import { z } from "zod";
import type { Operation } from "@/lib/api/operation";
import { benchmarkSchema } from "./battery/benchmark";
import { monitorSchema } from "./battery/monitor";
import { exceptionSchema, thresholdSchema, wholeNumber } from "./deployments/policy-schema";
import { renameDeploymentSchema } from "./deployments/rename-and-delete";
import { revertSchema, savePolicySchema } from "./deployments/save-policy";
import { settingsSchema } from "./deployments/settings";
import { approvalSchema } from "./feed/review-feed";
import { sarifLog } from "./feed/sarif";
import { gapsQuerySchema } from "./gaps/gap-report";
import { previewSchema } from "./preview/preview-policy";
import * as replies from "./reply-schemas";
import { retrieveSchema } from "./retrieval/retrieve";

/** A curator's operation on one deployment. */
function onDeployment<Rest extends Pick<Operation, "reply" | "query" | "body" | "alsoAccepts">>(
  method: Operation["method"],
  subpath: string,
  summary: string,
  rest: Rest,
): Pick<Operation, "method" | "path" | "summary" | "access"> & Rest {
  return { method, path: `/deployments/{name}${subpath}`, summary, access: "curate", ...rest };
}

const reply = replies.deploymentReply;

export const gateApi = {
  retrieve: {
    method: "POST",
    path: "/retrieve",
    summary: "The skills that an agent may load for a task",
    access: "read",
    body: retrieveSchema,
    reply: replies.retrievalReply,
  },
  monitor: {
    method: "POST",
    path: "/monitor",
    summary: "The outcome of each query of a battery; stores nothing",
    access: "read",
    body: monitorSchema,
    reply: replies.monitorReply,
  },
  benchmark: {
    method: "POST",
    path: "/benchmark",
    summary: "Sweep the threshold over a battery and check the gate",
    access: "curate",
    body: benchmarkSchema,
    reply: replies.sweepReply,
  },
  list: {
    method: "GET",
    path: "/deployments",
    summary: "List deployments",
    access: "curate",
    reply: z.object({
      deployments: z.array(reply.extend({ rated: z.int(), admitted: z.int(), last30Days: replies.outcomeCounts })),
    }),
  },
  read: onDeployment("GET", "", "A deployment's policy", { reply }),
  save: onDeployment("PUT", "", "Create a deployment, or change the given parts of its policy", {
    body: savePolicySchema.extend({ minQuality: thresholdSchema }),
    reply,
  }),
  configure: onDeployment("PATCH", "", "Set the retention of queries, or replace the feed's address", {
    body: settingsSchema,
    reply,
  }),
  rename: onDeployment("POST", "/rename", "Rename a deployment; its old name still leads to it", {
    body: renameDeploymentSchema,
    reply,
  }),
  remove: onDeployment("DELETE", "", "Delete a deployment, with its history and queries", {
    reply: z.object({ name: z.string(), deleted: z.boolean() }),
  }),
  except: onDeployment("POST", "/exceptions", "Admit or block one version, or block a whole skill", {
    body: exceptionSchema,
    reply,
  }),
  history: onDeployment("GET", "/revisions", "The policy's history", {
    query: z.object({ offset: wholeNumber(0, 2 ** 31 - 1).optional() }),
    reply: replies.historyReply,
  }),
  revert: onDeployment("POST", "/revert", "Bring back an earlier policy", { body: revertSchema, reply }),
  previewThreshold: onDeployment("GET", "/preview", "What another threshold would do", {
    query: previewSchema.pick({ minQuality: true, minExecutionScore: true, battery: true }),
    reply: replies.previewReply,
  }),
  preview: onDeployment("POST", "/preview", "What any change of policy would do", {
    body: previewSchema,
    reply: replies.previewReply,
  }),
  gaps: onDeployment("GET", "/gaps", "Outcomes, red flags, and skills to write or mend", {
    query: gapsQuerySchema,
    reply: replies.gapsReply,
  }),
  runBattery: onDeployment("POST", "/batteries", "Run a battery file against the live policy", {
    query: z.object({ saveAs: z.string().optional().describe("Also keep it, under this name, for previews.") }),
    body: z.array(z.string()),
    alsoAccepts: ["text/plain", "text/csv", "application/x-ndjson"],
    reply: replies.monitorReply,
  }),
  deleteBattery: onDeployment("DELETE", "/batteries/{battery}", "Delete a saved battery", {
    reply: replies.batteryReply,
  }),
  feed: onDeployment("GET", "/feed", "The feed's address, and what it lists and leaves out", {
    reply: replies.feedReply,
  }),
  approve: onDeployment("POST", "/approvals", "Approve versions that wait for the feed", {
    body: approvalSchema,
    reply: z.object({ approved: z.int() }),
  }),
  scan: {
    method: "PUT",
    path: "/skills/{owner}/{name}/scan",
    summary: "Attach a scanner's SARIF to a version",
    access: "curate",
    query: z.object({ version: z.string().optional().describe("A digest or its start; the newest by default.") }),
    body: sarifLog,
    reply: replies.scanReply,
  },
} satisfies Record<string, Operation>;
