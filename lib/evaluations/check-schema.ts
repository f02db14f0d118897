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

export function describeCheck({ models }: Check): string[] {
  return models.map(
    ({ name, ok, error }) => `${name}: ${error ?? (ok ? "answers." : "not tried, since it runs on a worker.")}`,
  );
}
