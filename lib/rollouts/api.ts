import { z } from "zod";
import type { Operation } from "@/lib/api/operation";
import { comparisonQuerySchema } from "./compare-runs";
import { decisionSchema } from "./decide";
import { comparisonSchema, rolloutDetailsSchema, rolloutSchema } from "./schemas";

export const rolloutsApi = {
  compare: {
    method: "GET",
    path: "/skills/{owner}/{name}/comparison",
    summary: "Two versions of a skill, compared on their runs",
    access: "read",
    query: comparisonQuerySchema,
    reply: comparisonSchema,
  },
  list: {
    method: "GET",
    path: "/deployments/{name}/rollouts",
    summary: "A deployment's rollouts, the newest first",
    access: "curate",
    reply: z.object({ rollouts: z.array(rolloutSchema) }),
  },
  read: {
    method: "GET",
    path: "/deployments/{name}/rollouts/{id}",
    summary: "One rollout, with its difference day by day; for curators and the skill's authors",
    access: "author",
    reply: rolloutDetailsSchema,
  },
  decide: {
    method: "POST",
    path: "/deployments/{name}/rollouts/{id}/decision",
    summary: "Promote a version, roll it back, give it more time, or let it try again",
    access: "curate",
    body: decisionSchema,
    reply: rolloutDetailsSchema,
  },
} satisfies Record<string, Operation>;
