import { z } from "zod";
import type { Operation } from "@/lib/api/operation";
import { alertQuerySchema, alertSchema, deliverySchema, newWebhookSchema, webhookSchema } from "./schemas";

export const alertsApi = {
  list: {
    method: "GET",
    path: "/alerts",
    summary: "Alerts, open and closed, the newest first. An author sees those of their own skills",
    access: "author",
    query: alertQuerySchema,
    reply: z.object({ total: z.int(), alerts: z.array(alertSchema) }),
  },
  listWebhooks: {
    method: "GET",
    path: "/webhooks",
    summary: "Webhooks, and the log of their latest messages",
    access: "administer",
    reply: z.object({ webhooks: z.array(webhookSchema), deliveries: z.array(deliverySchema) }),
  },
  addWebhook: {
    method: "POST",
    path: "/webhooks",
    summary: "Send alerts to an address, signed as Standard Webhooks",
    access: "administer",
    body: newWebhookSchema,
    reply: z.object({ id: z.int(), secret: z.string().describe("Shown only this once.") }),
  },
  removeWebhook: {
    method: "DELETE",
    path: "/webhooks/{id}",
    summary: "Remove a webhook and its log",
    access: "administer",
    reply: z.object({ id: z.int(), removed: z.literal(true) }),
  },
  testWebhook: {
    method: "POST",
    path: "/webhooks/{id}/test",
    summary: "Send a test message now",
    access: "administer",
    reply: deliverySchema,
  },
} satisfies Record<string, Operation>;
