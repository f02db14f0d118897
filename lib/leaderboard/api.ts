import { z } from "zod";
import type { Operation } from "@/lib/api/operation";
import { skillQualitySchema } from "@/lib/catalog/skill-quality";
import { receiptSchema } from "@/lib/runs/receipts/receipt";
import {
  breakdownSchema,
  historyQuerySchema,
  historySchema,
  leaderboardSchema,
  listQuerySchema,
  rankingQuerySchema,
  skillSchema,
  usesByDaySchema,
  viewSchema,
} from "./schemas";

const read = { method: "GET", access: "read" } as const;
const SKILL = "/skills/{owner}/{name}";

export const leaderboardApi = {
  list: { ...read, path: "/skills", summary: "The leaderboard", query: listQuerySchema, reply: leaderboardSchema },
  csv: {
    ...read,
    path: "/skills.csv",
    summary: "The whole leaderboard as CSV",
    query: rankingQuerySchema,
    reply: "text/csv",
  },
  skill: {
    ...read,
    path: SKILL,
    summary: "One skill, with the terms of its score, its findings and its versions",
    query: viewSchema,
    reply: skillSchema.extend({
      asOf: z.string(),
      globalP90: z.int().nullable(),
      breakdown: breakdownSchema.nullable(),
      usesByDay: usesByDaySchema,
      ...skillQualitySchema.shape,
    }),
  },
  history: {
    ...read,
    path: `${SKILL}/history`,
    summary: "A skill's figures as of each day",
    query: historyQuerySchema,
    reply: historySchema,
  },
  receipt: {
    ...read,
    path: `${SKILL}/receipt`,
    summary: "The rows behind a score, for `skillgauge verify`",
    query: viewSchema.pick({ asOf: true }),
    reply: receiptSchema,
  },
  badge: {
    ...read,
    path: `${SKILL}/badge.svg`,
    summary: "A badge of the score",
    query: viewSchema,
    reply: "image/svg+xml",
  },
} satisfies Record<string, Operation>;
