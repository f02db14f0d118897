import type { Ratings } from "@/lib/core/quality/quality";
import { isComplete, readCatalog } from "@/lib/decoding/skills/catalog-json";
import { countSkills, findSkills, type RefusedSkill } from "@/lib/decoding/skills/find-skills";
import { noSkillsIn, openPath } from "@/lib/decoding/skills/open-path";
import { isUserOnly } from "@/lib/decoding/skills/skill-document";
import type { Naming } from "@/lib/decoding/skills/skill-names";

export interface OfflineSkill {
  id: string;
  name: string;
  digest: string;
  description: string;
  syntheticQueries: string[];
  keyTopics: string[];
  body: string;
  userOnly?: boolean;
  /** A catalog's own, which its reader chose to trust, or the evaluator's for folders. Null when unrated. */
  ratings: Ratings | null;
}

/** The skills of a catalog JSON, a folder or an archive, rated, with no server. */
export async function loadCatalog(
  path: string,
  naming: Naming = {},
): Promise<{ skills: OfflineSkill[]; refused: RefusedSkill[] }> {
  const upload = await openPath(path);
  const skills: OfflineSkill[] = [];
  const refused: RefusedSkill[] = [];
  if ("catalog" in upload) {
    for (const entry of readCatalog(upload.catalog, naming)) {
      if ("refused" in entry) refused.push(entry);
      else skills.push({ ...entry, body: "", ratings: isComplete(entry.claimed) ? entry.claimed : null });
    }
    return { skills, refused };
  }
  if (countSkills(upload.tree) === 0) throw noSkillsIn(path);
  const { evaluateSkill } = await import("@/lib/quality/evaluator/evaluate");
  for await (const found of findSkills(upload.tree, naming)) {
    if ("refused" in found) refused.push(found);
    else {
      const { id, name, digest, document } = found;
      const { ratings } = await evaluateSkill(found);
      skills.push({
        id,
        name,
        digest,
        description: document.description,
        syntheticQueries: [],
        keyTopics: [],
        body: document.body,
        userOnly: isUserOnly(document),
        ratings,
      });
    }
  }
  return { skills, refused };
}
