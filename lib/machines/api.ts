import { z } from "zod";
import type { Operation } from "@/lib/api/operation";
import { assignmentQuerySchema } from "./assignment";
import { redemptionSchema } from "./connect-code";
import { machineStatusSchema } from "./machine-status";
import { machineSchema } from "./register";
import { assignmentSchema, inventorySchema, machineListSchema, verdictsSchema } from "./schemas";

export const machinesApi = {
  redeemCode: {
    method: "POST",
    path: "/machines/keys",
    summary: "Exchange a one-time code from the Connect page for a key",
    access: "open",
    body: redemptionSchema,
    reply: z.object({ key: z.string() }),
  },
  registerMachine: {
    method: "POST",
    path: "/machines",
    summary: "Announce a connected machine, and learn whether its runs count",
    access: "report",
    body: machineSchema,
    reply: machineStatusSchema,
  },
  list: {
    method: "GET",
    path: "/machines",
    summary: "Connected machines, and whether each is in step",
    access: "curate",
    reply: machineListSchema,
  },
  forget: {
    method: "DELETE",
    path: "/machines/{id}",
    summary: "Forget a machine: any, for a curator; else one of this key's",
    access: "report",
    reply: z.object({ forgotten: z.int() }),
  },
  inventory: {
    method: "PUT",
    path: "/machines/{id}/skills",
    summary: "Say what a machine has installed, and learn what its deployment holds back",
    access: "report",
    body: inventorySchema,
    reply: verdictsSchema,
  },
  assignment: {
    method: "GET",
    path: "/deployments/{name}/assignment",
    summary: "What a machine should have installed; 304 for an unchanged ETag",
    access: "report",
    query: assignmentQuerySchema,
    reply: assignmentSchema,
  },
} satisfies Record<string, Operation>;
