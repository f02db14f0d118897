import { z } from "zod";
import { textSchema } from "@/lib/common/parse";
import { ENFORCEMENTS, UNKNOWN_SKILLS } from "@/lib/core/gate/policy";

const MOST_SKILLS = 10_000;

const digest = z.string().regex(/^[0-9a-f]{64}$/, "must be a SHA-256 in hex");

export const assignmentSchema = z.object({
  deployment: z.string(),
  revision: z.int().describe("Of the policy."),
  enforce: z.enum(ENFORCEMENTS),
  unknownSkills: z.enum(UNKNOWN_SKILLS),
  suggestions: z.boolean(),
  skills: z.array(
    z.object({
      id: z.string(),
      name: z.string().regex(/^[a-z0-9][a-z0-9-]{0,63}$/),
      version: digest,
      url: z.string().regex(/^\/d\/[\w-]+\/archives\/\d+\.zip$/),
      digest: z.string().describe("Of the archive."),
    }),
  ),
});

export const inventorySchema = z.object({
  agent: textSchema(200),
  deployment: textSchema(100),
  dryRun: z.boolean().optional().describe("Give the verdicts, and store nothing."),
  skills: z
    .array(
      z.object({
        name: textSchema(200),
        digest,
        origin: z.enum(["user", "project", "plugin"]),
        synced: z.boolean().describe("`sync` installed it."),
        off: z.boolean().describe("The machine keeps it from the model."),
      }),
    )
    .max(MOST_SKILLS),
});

export const verdictsSchema = z.object({
  verdicts: z
    .array(
      z.object({ digest, skill: z.string(), held: z.object({ rule: z.string(), message: z.string() }).nullable() }),
    )
    .describe("For each digest that the catalog has."),
});

export const machineListSchema = z.object({
  total: z.int(),
  machines: z.array(
    z.object({
      id: z.string(),
      deployment: z.string().nullable(),
      agent: z.string(),
      lastSeenAt: z.string(),
      inStep: z.boolean().nullable().describe("Null where it follows no deployment."),
      why: z.string().nullable().describe("What keeps it out of step."),
    }),
  ),
});

export type Assignment = z.output<typeof assignmentSchema>;
export type Inventory = z.output<typeof inventorySchema>;
export type Verdict = z.output<typeof verdictsSchema>["verdicts"][number];
export type ListedMachine = z.output<typeof machineListSchema>["machines"][number];
