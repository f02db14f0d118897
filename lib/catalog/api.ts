import { z } from "zod";
import type { Operation } from "@/lib/api/operation";
import { importOptionsSchema, importReplySchema } from "./importing/incoming";
import { syncSchema } from "./importing/sync-collection";
import { rerateSchema } from "./review/rerate-version";
import { findingReviewSchema } from "./review/review-finding";
import { reviewSchema } from "./review/review-versions";
import { servedInsteadSchema } from "./review/served-instead";
import { provenanceSchema } from "./review/set-provenance";
import { qualitySchema, skillQualitySchema } from "./skill-quality";

export const catalogApi = {
  importSkills: {
    method: "POST",
    path: "/skills",
    summary: "Import an archive of skill folders, or a catalog. 207 when some skills are rejected, 422 when all are",
    access: "author",
    query: importOptionsSchema,
    body: z.object({ skills: z.array(z.looseObject({ name: z.string(), description: z.string() })) }),
    alsoAccepts: ["application/zip", "application/gzip", "application/x-tar", "text/markdown"],
    reply: importReplySchema,
  },
  syncCollection: {
    method: "POST",
    path: "/collections/sync",
    summary: "Retire the skills that a collection no longer has",
    access: "author",
    body: syncSchema,
    reply: z.object({ retired: z.array(z.string()) }),
  },
  defaultOwner: {
    method: "GET",
    path: "/collections/owner",
    summary: "The namespace that this key's imports go to by default, if it has one",
    access: "author",
    reply: z.object({ owner: z.string().nullable() }),
  },
  skillQuality: {
    method: "GET",
    path: "/quality",
    summary: "A skill's findings and versions, by id, alias or bare name",
    access: "read",
    query: z.object({ skill: z.string() }),
    reply: skillQualitySchema.extend({ id: z.string() }),
  },
  setProvenance: {
    method: "PUT",
    path: "/skills/{owner}/{name}/provenance",
    summary: "Change a skill's provenance",
    access: "curate",
    body: provenanceSchema,
    reply: provenanceSchema,
  },
  reviewVersions: {
    method: "POST",
    path: "/versions/reviews",
    summary: "Approve or block versions",
    access: "curate",
    body: reviewSchema,
    reply: z.object({ reviewed: z.int(), servedInstead: servedInsteadSchema }),
  },
  rerateVersion: {
    method: "POST",
    path: "/versions/{id}/ratings",
    summary: "Re-rate a version",
    access: "curate",
    body: rerateSchema,
    reply: z.object({ quality: qualitySchema.nullable(), servedInstead: servedInsteadSchema }),
  },
  reviewFinding: {
    method: "POST",
    path: "/versions/{id}/findings",
    summary: "Dispute, waive or uphold a finding",
    access: "author",
    body: findingReviewSchema,
    reply: z.object({ decision: z.enum(["waived", "upheld"]).nullable() }),
  },
  versionArchive: {
    method: "GET",
    path: "/versions/{id}/archive",
    summary: "Download a version's files. A blocked one goes only to its author or a curator",
    access: "read",
    reply: "application/zip",
  },
} satisfies Record<string, Operation>;
