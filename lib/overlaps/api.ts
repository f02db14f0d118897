import type { Operation } from "@/lib/api/operation";
import { overlapQuerySchema, overlapsSchema } from "./schemas";

export const overlapsApi = {
  list: {
    method: "GET",
    path: "/overlaps",
    summary: "Skills that copy each other or compete for the same tasks, the closest first",
    access: "read",
    query: overlapQuerySchema,
    reply: overlapsSchema,
  },
} satisfies Record<string, Operation>;
