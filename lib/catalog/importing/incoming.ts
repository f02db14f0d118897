import { z } from "zod";
import { textSchema } from "@/lib/common/parse";
import { PROVENANCES, type Ratings } from "@/lib/core/quality/quality";
import type { SkillFile } from "@/lib/decoding/skills/skill-files";
import { ownerSchema } from "@/lib/decoding/skills/skill-names";
import type { Evaluation } from "@/lib/quality/evaluator/evaluate";

export const importOptionsSchema = z.object({
  owner: ownerSchema
    .optional()
    .describe("By default an author's own namespace, else the folder that holds each skill's folder, else `local`."),
  provenance: z.enum(PROVENANCES).optional().describe("`community` by default. Only a curator changes it afterwards."),
  repository: textSchema(500).optional().describe("Where the skills came from. It is recorded and never fetched."),
  commit: textSchema(100).optional(),
  collection: textSchema(100).optional().describe("Any name for this source, for a later sync."),
});

export type ImportOptions = z.output<typeof importOptionsSchema>;

const noticeSchema = z.object({ skill: z.string().optional(), path: z.string(), message: z.string() });

export const importReplySchema = z.object({
  imported: z.int().describe("Skills that are new, or whose newest version or ratings changed."),
  unchanged: z.int(),
  rejected: z.array(noticeSchema),
  warnings: z.array(noticeSchema),
  skills: z.array(z.string()).describe("The ids of those imported."),
  blocked: z.array(z.string()).describe("Those sent, imported or unchanged, whose safety or executability is 0."),
  merges: z
    .array(z.object({ from: z.string(), into: z.string() }))
    .describe("Skills known only from logs that look like an imported one."),
});

export type ImportReply = z.output<typeof importReplySchema>;

export function emptyReply(): ImportReply {
  return { imported: 0, unchanged: 0, rejected: [], warnings: [], skills: [], blocked: [], merges: [] };
}

/** A skill folder or a catalog entry, ready to be stored. */
export interface Incoming {
  id: string;
  path: string;
  digest: string;
  description: string;
  body?: string;
  syntheticQueries?: string[];
  keyTopics?: string[];
  folder?: string;
  licence?: string | null;
  aliases?: string[];
  files?: SkillFile[];
  /** Absent where this version is already stored. */
  evaluation?: Evaluation;
  /** From a curator's catalog. */
  curated?: Partial<Ratings>;
}
