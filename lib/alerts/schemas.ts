import { z } from "zod";
import { ALERT_KINDS } from "@/db/schema/alerts";
import { textSchema } from "@/lib/common/parse";

export const alertSchema = z.object({
  id: z.int(),
  kind: z.enum(ALERT_KINDS),
  skill: z.string().nullable(),
  summary: z.string(),
  path: z.string().describe("The page that has its evidence."),
  since: z.string().nullable().describe("When the change that it reports began."),
  openedAt: z.string(),
  closedAt: z.string().nullable(),
  closedBecause: z.string().nullable(),
});
export type Alert = z.infer<typeof alertSchema>;

export const alertQuerySchema = z.object({
  state: z.enum(["open", "closed"], "must be open or closed").optional(),
  kind: z.enum(ALERT_KINDS, `must be one of ${ALERT_KINDS.join(", ")}`).optional(),
  limit: z.coerce.number("must be a whole number from 1 to 1000").int().min(1).max(1000).default(1000),
  offset: z.coerce.number("must be a whole number, 0 or more").int().min(0).default(0),
});

export const newWebhookSchema = z.object({
  url: textSchema(2000),
  format: z.enum(["json", "slack"], "must be json or slack").default("json"),
});
export type WebhookFormat = z.output<typeof newWebhookSchema>["format"];

export const deliverySchema = z.object({
  id: z.int(),
  webhook: z.int(),
  event: z.string(),
  summary: z.string(),
  state: z.enum(["delivered", "waiting", "given_up"]),
  attempts: z.int(),
  outcome: z.string().nullable().describe("What the last attempt met."),
  createdAt: z.string(),
  nextAt: z.string().nullable(),
});
export type Delivery = z.infer<typeof deliverySchema>;

export const webhookSchema = z.object({
  id: z.int(),
  host: z.string().describe("The rest of an address is often a secret, so it is never shown again."),
  format: newWebhookSchema.shape.format.unwrap(),
  createdAt: z.string(),
});
export type Webhook = z.infer<typeof webhookSchema>;
