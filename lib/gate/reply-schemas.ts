import { z } from "zod";
import { ENFORCEMENTS, FEED_MODES, RANK_BY, UNKNOWN_SKILLS } from "@/lib/core/gate/policy";
import { OUTCOMES } from "@/lib/core/gate/rank";
import { DIMENSIONS } from "@/lib/core/quality/quality";

const outcome = z.enum(OUTCOMES);
export const outcomeCounts = z.object({ ok: z.int(), no_relevant_skill: z.int(), low_quality_filtered: z.int() });
const countedQuery = z.object({ query: z.string(), count: z.int() });
const flags = z.array(z.object({ code: z.string(), message: z.string(), advice: z.string() }));
const clusters = z.array(
  z.object({
    kind: z.enum(["write", "mend"]),
    topic: z.string(),
    count: z.int(),
    distinctQueries: z.int(),
    queries: z.array(countedQuery),
    skill: z.string().optional(),
    rule: z.string().optional(),
    dimension: z.enum(DIMENSIONS).nullish(),
    message: z.string().optional(),
  }),
);

export const retrievalReply = z.object({
  outcome,
  skills: z.array(
    z.object({
      id: z.string(),
      relevance: z.number(),
      quality: z.number().describe("The composite."),
      score: z.number(),
      description: z.string(),
      version: z.string(),
    }),
  ),
  deployment: z.string().nullable(),
  minQuality: z.number(),
});

export const monitorReply = outcomeCounts.extend({
  minQuality: z.number(),
  floors: z.record(z.string(), z.number()),
  events: z.array(z.object({ query: z.string(), outcome })),
  flags,
  clusters: clusters.optional().describe("For curators only."),
});

export const gapsReply = outcomeCounts.extend({
  days: z.array(outcomeCounts.extend({ day: z.string() })),
  flags,
  clusters,
});

export const sweepReply = z.object({
  queries: z.int(),
  labelled: z.int(),
  topK: z.int(),
  thresholds: z.array(
    outcomeCounts.extend({ minQuality: z.number(), admitted: z.int(), hitRate: z.number().nullable() }),
  ),
  violations: z.array(z.string()),
  passed: z.boolean(),
});

export const deploymentReply = z.object({
  name: z.string(),
  revision: z.int(),
  retentionDays: z.int(),
  minQuality: z.number(),
  topK: z.int(),
  floors: z.partialRecord(z.enum(DIMENSIONS), z.number()),
  minExecutionScore: z.number().nullable(),
  rankBy: z.enum(RANK_BY),
  refuseHurts: z.boolean(),
  requireCleanScan: z.boolean(),
  feed: z.enum(FEED_MODES),
  enforce: z.enum(ENFORCEMENTS),
  unknownSkills: z.enum(UNKNOWN_SKILLS),
  suggestions: z.boolean(),
  rolloutShare: z.number().nullable(),
  rolloutDays: z.int(),
  exceptions: z.array(
    z.object({ action: z.enum(["admit", "block"]), skill: z.string(), version: z.string(), reason: z.string() }),
  ),
});

export const historyReply = z.object({
  total: z.int(),
  revisions: z.array(
    z.object({
      revision: z.int(),
      at: z.string(),
      actor: z.string(),
      reason: z.string().nullable(),
      changes: z.array(z.string()),
    }),
  ),
});

const movers = z.array(
  z.object({
    id: z.string(),
    version: z.string(),
    recentRuns: z.int(),
    hold: z.object({ rule: z.string(), message: z.string() }).nullable(),
  }),
);

const served = z.object({ id: z.string(), versionId: z.int(), version: z.string(), approved: z.boolean() }).nullable();
const servedChanges = z.array(z.object({ name: z.string(), from: served, to: served }));

export const previewReply = z.object({
  revision: z.int(),
  minQuality: z.number(),
  admitted: z.int(),
  leaving: z.array(z.string()),
  entering: z.array(z.string()),
  queriesLost: z.array(countedQuery),
  answerChanges: z
    .array(countedQuery.extend({ from: z.array(z.string()), to: z.array(z.string()) }))
    .describe("Where `topK` or `rankBy` changes: the queries that would get other skills, or another order."),
  highestSafeThreshold: z.number().nullable().describe("The highest that loses no query; null without queries."),
  leavingRuns: z.int().describe("The last 30 days' runs of the skills that would leave."),
  leavingSkills: movers,
  enteringSkills: movers,
  versionChanges: servedChanges.describe("Skills that stay admitted, and would be retrieved in another version."),
  feedChanges: servedChanges.describe("Each install name whose entry would change; null where there is none."),
  machines: z
    .object({ following: z.int(), touched: z.int() })
    .describe("Those that follow the deployment, and those on which something would change."),
});

const feedEntry = z.object({ id: z.string(), name: z.string(), versionId: z.int() });
export const feedReply = z.object({
  path: z.string(),
  listed: z.array(feedEntry),
  awaiting: z.array(feedEntry),
  clashes: z.array(feedEntry.extend({ winner: z.string() })),
  withoutFiles: z.int(),
  listing: z
    .object({ skills: z.int(), names: z.int(), descriptions: z.int() })
    .describe("How many are listed, and the characters of their names and descriptions."),
});

export const batteryReply = z.object({ name: z.string(), size: z.int() });
export const scanReply = z.object({
  id: z.string(),
  version: z.string(),
  tool: z.string(),
  clean: z.boolean(),
  findingCount: z.int(),
});
