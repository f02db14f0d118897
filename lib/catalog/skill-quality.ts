import { z } from "zod";
import type { Db } from "@/db/connection";
import { DIMENSIONS, PROVENANCES, toQuality } from "@/lib/core/quality/quality";
import { readReport } from "@/lib/quality/ratings/reports";
import type { SkillRef } from "@/lib/skills/skill";
import { versionsOf } from "./versions";

export const qualitySchema = z.record(z.enum([...DIMENSIONS, "composite"]), z.number());

const findingSchema = z.object({
  rule: z.string(),
  dimension: z.enum(DIMENSIONS),
  severity: z.enum(["critical", "high", "medium", "low"]),
  file: z.string(),
  line: z.int(),
  message: z.string(),
  fix: z.string(),
  weight: z.int().describe("What it would cost alone, in thousandths."),
  points: z.int().describe("What it cost its dimension, in thousandths."),
  fingerprint: z.string(),
  waived: z.boolean().optional(),
});

const versionSchema = z.object({
  id: z.int(),
  digest: z.string(),
  importedAt: z.string(),
  quality: qualitySchema.nullable(),
  hasFiles: z.boolean(),
  repository: z.string().nullable(),
  path: z.string().nullable(),
  commit: z.string().nullable(),
  licence: z.string().nullable(),
  approved: z.boolean(),
  blocked: z.boolean(),
  awaitingCurator: z.boolean(),
  editedByModel: z.string().nullable().describe("The model whose accepted proposal made it."),
});

export const skillQualitySchema = z.object({
  findings: z.array(findingSchema).describe("Of the newest version."),
  notInspected: z.array(z.object({ file: z.string(), reason: z.string() })),
  tokens: z.object({ always: z.int(), onUse: z.int(), onDemand: z.int() }).nullable(),
  evaluator: z.string().nullable().describe("The version of the evaluator that made the findings."),
  provenance: z.enum(PROVENANCES).nullable(),
  versions: z.array(versionSchema).describe("Newest first."),
});

export type SkillQuality = z.output<typeof skillQualitySchema>;

export async function skillQuality(db: Db, skill: SkillRef): Promise<SkillQuality> {
  const versions = await versionsOf(db, skill.id);
  const report = versions[0] && (await readReport(db, versions[0].id));
  const { findings = [], notInspected = [], tokens = null, evaluator = null } = report ?? {};
  return {
    findings,
    notInspected,
    tokens,
    evaluator,
    provenance: versions[0]?.provenance ?? null,
    versions: versions.map((version) =>
      versionSchema.parse({ ...version, quality: version.ratings && toQuality(version.ratings) }),
    ),
  };
}
