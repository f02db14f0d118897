import { z } from "zod";

export const servedInsteadSchema = z
  .array(z.object({ deployment: z.string(), id: z.string(), versionId: z.int(), version: z.string() }))
  .describe("Older versions that deployments serve because the newest is blocked or zeroed.");

export type ServedInstead = z.output<typeof servedInsteadSchema>;
