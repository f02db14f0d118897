import { z } from "zod";

export const checkSchema = z.object({
  ok: z.boolean(),
  models: z.array(
    z.object({
      name: z.string(),
      ok: z.boolean().nullable().describe("Null for an agent, which only a worker can run."),
      error: z.string().nullable(),
    }),
  ),
});
export type Check = z.output<typeof checkSchema>;
