import type { Viewer } from "@/lib/accounts/viewer";
import type { SkillRef } from "@/lib/skills/skill";

/** What the skill page hands each of its parts. */
export interface SkillTabProps extends Viewer {
  skill: SkillRef;
  /** The page's query. */
  query: Record<string, string>;
}
