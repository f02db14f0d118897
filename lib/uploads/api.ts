import { z } from "zod";
import type { Operation } from "@/lib/api/operation";
import { CONDITIONS } from "@/lib/core/delta/trial";
import { importReplySchema } from "@/lib/trials/reply-schemas";
import { uploadsQuerySchema } from "./list-uploads";
import {
  fileQuerySchema,
  lookSchema,
  partReplySchema,
  partSchema,
  reportSchema,
  runsReportSchema,
  uploadSchema,
  withdrawalSchema,
} from "./schemas";
import { periodSchema } from "./withdraw-period";

const text = z.string().optional();

export const uploadsApi = {
  list: {
    method: "GET",
    path: "/uploads",
    summary: "List files that a page or a command sent",
    access: "report",
    query: uploadsQuerySchema,
    reply: z.object({ total: z.int(), uploads: z.array(uploadSchema) }),
  },
  sendRuns: {
    method: "POST",
    path: "/uploads",
    summary: "Store a file of runs as an upload, or look at it first",
    access: "report",
    query: fileQuerySchema,
    alsoAccepts: ["application/octet-stream"],
    reply: runsReportSchema,
  },
  sendTrials: {
    method: "POST",
    path: "/evaluations/import",
    summary: "Import other tools' results and tasks as an upload, or look at them first",
    access: "report",
    query: fileQuerySchema.extend({
      skill: text,
      agent: text,
      model: text,
      version: text,
      condition: z.enum(CONDITIONS).optional(),
    }),
    alsoAccepts: ["multipart/form-data", "application/octet-stream"],
    reply: importReplySchema.extend(reportSchema.shape),
  },
  addPart: {
    method: "POST",
    path: "/uploads/parts",
    summary: "Store the next rows of a file that the command is reading",
    access: "report",
    body: partSchema,
    reply: partReplySchema,
  },
  withdraw: {
    method: "DELETE",
    path: "/uploads/{id}",
    summary: "Withdraw an upload: its sender or a curator may",
    access: "report",
    query: lookSchema,
    reply: withdrawalSchema,
  },
  refused: {
    method: "GET",
    path: "/uploads/{id}/refused.csv",
    summary: "An upload's refused rows, each with its cause",
    access: "report",
    reply: "text/csv",
  },
  withdrawPeriod: {
    method: "DELETE",
    path: "/executions",
    summary: "Withdraw the runs of one key and period that came in no upload",
    access: "curate",
    query: periodSchema,
    reply: withdrawalSchema,
  },
} satisfies Record<string, Operation>;
