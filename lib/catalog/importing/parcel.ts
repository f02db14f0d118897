import { z } from "zod";
import { parse } from "@/lib/common/parse";
import { parseJson } from "@/lib/decoding/json";
import type { FileTree } from "@/lib/decoding/skills/file-tree";
import type { FoundSkill } from "@/lib/decoding/skills/find-skills";
import { ownerSchema } from "@/lib/decoding/skills/skill-names";
import { zipFiles } from "../zip-files";

/** The command sends a collection in several zips. This file in each says what the whole collection said of its skills. */
const MANIFEST = "skillgauge-parcel.json";

const manifestSchema = z.array(
  z.object({
    owner: ownerSchema,
    name: ownerSchema,
    path: z.string().max(1000),
    licence: z.string().max(600).nullable(),
    aliases: z
      .array(
        z
          .string()
          .max(200)
          .regex(/^(?:[\w.-]+:)?[\p{L}\p{M}\p{N}._-]+$/u),
      )
      .max(10),
  }),
);

export function packParcel(skills: FoundSkill[]): Uint8Array {
  const manifest = skills.map(({ owner, name, path, licence, aliases }) => ({ owner, name, path, licence, aliases }));
  const files = skills.flatMap(({ folder, files }, index) =>
    files.map((file) => ({ ...file, path: `${index}/${folder.replace(/[\\/]/g, "-")}/${file.path}` })),
  );
  return zipFiles([{ path: MANIFEST, bytes: Buffer.from(JSON.stringify(manifest)) }, ...files]);
}

/** For a parcel, a function that restores each skill's id, path, licence and aliases; null for any other archive. */
export async function parcelLabels(
  tree: FileTree,
): Promise<(<Skill extends { path: string }>(skill: Skill) => Skill) | null> {
  const entry = tree.entries.find(({ path }) => path === MANIFEST);
  if (!entry) return null;
  const manifest = parse(manifestSchema, parseJson(new TextDecoder().decode(await entry.read()), MANIFEST));
  return (skill) => {
    const label = manifest[Number.parseInt(skill.path, 10)];
    return label ? { ...skill, ...label, id: `${label.owner}/${label.name}` } : skill;
  };
}
