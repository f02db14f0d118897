import { z } from "zod";
import { LOCAL_OWNER } from "@/lib/common/skill-id";

export interface Naming {
  /** The owner of every skill. Without it, a skill's owner is the folder that holds its own. */
  owner?: string;
  /** The tree's outermost skills are all that it has: whoever packed it has already heeded its manifests. */
  packed?: boolean;
}

const SHELF = /^(?:\..*|(?:agent-)?skills?|plugins?|src|tmp|temp)$/i;

/** Makes a folder's name fit to be half of an id. */
export function idPart(name: string): string {
  const plain = name.normalize("NFC").replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "-");
  return plain
    .replace(/^[._-]+/, "")
    .slice(0, 96)
    .replace(/-+$/, "")
    .toWellFormed();
}

/** `acme/pdf/SKILL.md` is acme's; `skills/pdf/SKILL.md` and `.claude/skills/pdf/SKILL.md` name no owner. */
export function ownerOfFolder(path: string, treeName: string | undefined, { owner }: Naming): string {
  if (owner) return owner;
  const holder = path ? [treeName, ...path.split("/")].at(-2) : undefined;
  return (holder && !SHELF.test(holder) && idPart(holder)) || LOCAL_OWNER;
}

export const ownerSchema = z
  .string()
  .overwrite((owner) => owner.trim().normalize("NFC"))
  .refine(
    (owner) => owner !== "" && idPart(owner) === owner,
    "must be letters, digits, dots, hyphens and underscores, with no slash",
  );
