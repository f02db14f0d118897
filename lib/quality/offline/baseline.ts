import { readFile } from "node:fs/promises";
import { z } from "zod";
import { AppError } from "@/lib/common/errors";
import { nameOf } from "@/lib/common/skill-id";
import { readText } from "@/lib/decoding/decode";
import { parseJson } from "@/lib/decoding/json";
import type { RatedSkill } from "./rate-tree";

/** The fingerprints of a skill's accepted findings. */
export type Baseline = (id: string) => Set<string>;

const skillSchema = z.object({ id: z.string(), findings: z.array(z.object({ fingerprint: z.string() })) });
const fileSchema = z.union([
  z.object({ skills: z.array(skillSchema) }),
  skillSchema.transform((skill) => ({ skills: [skill] })),
]);

/** Reads what `formatBaseline` wrote, or the output of `rate --json`. */
export async function readBaseline(path: string): Promise<Baseline> {
  const bytes = await readFile(path).catch(() => null);
  if (!bytes) throw new AppError("not_found", `There is no baseline ${path}. Add --update-baseline to write it.`);
  const { data } = fileSchema.safeParse(parseJson(await readText([bytes]), path));
  if (!data) throw new AppError("invalid", `${path} is not a baseline. Add --update-baseline to write one.`);
  // An owner can come from the name of a checkout's folder, which differs between machines.
  return (id) =>
    new Set(
      data.skills
        .filter((skill) => nameOf(skill.id).toLowerCase() === nameOf(id).toLowerCase())
        .flatMap(({ findings }) => findings.map(({ fingerprint }) => fingerprint)),
    );
}

export function formatBaseline(rated: RatedSkill[]): string {
  const skills = rated
    .filter(({ findings }) => findings.length > 0)
    .map(({ id, findings }) => ({
      id,
      findings: findings.map(({ rule, file, message, fingerprint }) => ({ rule, file, message, fingerprint })),
    }));
  return `${JSON.stringify({ skills }, null, 2)}\n`;
}
