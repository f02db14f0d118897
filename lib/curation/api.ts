import { z } from "zod";
import type { Operation } from "@/lib/api/operation";
import { mergeSchema, remapSchema, renameSchema, retireSchema } from "./housekeeping";
import { trustPreviewSchema } from "./preview-trust";
import { trustSchema } from "./trust";

const change = { method: "POST", access: "curate", reply: z.object({ id: z.string() }) } as const;

const reshaping = { ...change, reply: z.object({ id: z.string(), warnings: z.array(z.string()) }) };

export const curationApi = {
  setTrust: {
    method: "PATCH",
    path: "/keys/{id}",
    summary: "Trust or untrust a key, for its past runs too",
    access: "curate",
    body: trustSchema,
    reply: z.object({ id: z.int(), trusted: z.boolean() }),
  },
  previewTrust: {
    method: "GET",
    path: "/keys/{id}/preview",
    summary: "Which scores a change of the key's trust would move",
    access: "curate",
    reply: trustPreviewSchema,
  },
  rename: { ...reshaping, path: "/renames", summary: "Rename a skill; its old id still resolves", body: renameSchema },
  merge: { ...reshaping, path: "/merges", summary: "Merge one skill into another", body: mergeSchema },
  retire: { ...change, path: "/retirements", summary: "Retire or restore a skill", body: retireSchema },
  remap: {
    ...reshaping,
    path: "/remaps",
    summary: "Change what a bare name means in one key's logs",
    body: remapSchema,
  },
} satisfies Record<string, Operation>;
