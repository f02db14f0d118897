import { z } from "zod";
import { can } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { describeLimit, limit } from "@/lib/common/settings/limits";
import { storable } from "@/lib/common/text";
import { type Gate, gateOf } from "@/lib/core/gate/gate";
import type { Policy } from "@/lib/core/gate/policy";
import type { Staging } from "@/lib/core/gate/staging";
import { thresholdSchema, topKSchema } from "../deployments/policy-schema";

export const taskSchema = z
  .string()
  .trim()
  .min(1, "is empty. Say in words what there is to do.")
  .refine(
    (task) =>
      task.length <= limit("taskChars") || [...task.slice(0, 2 * limit("taskChars") + 1)].length <= limit("taskChars"),
    {
      error: () => `is over the limit of ${describeLimit("taskChars", "characters")}.`,
    },
  )
  .overwrite(storable);

/** What any call may say about the gate. */
export const callSchema = z.object({
  deployment: z.string().nullish(),
  minQuality: thresholdSchema.nullish().describe("Raises the deployment's threshold. Only a curator's lowers it."),
  topK: topKSchema.nullish(),
});

export function gateForCall(
  actor: Actor,
  policy: Policy,
  { minQuality, topK }: z.output<typeof callSchema>,
  staging?: Staging,
): Gate {
  const asked = minQuality ?? policy.minQuality;
  const allowed = can(actor, "curate") ? asked : Math.max(asked, policy.minQuality);
  return gateOf({ ...policy, minQuality: allowed, topK: topK ?? policy.topK }, staging);
}
