import type { Ratings } from "@/lib/core/quality/quality";
import { type SkillText, toDocument } from "@/lib/search/document";
import { EMPTY_INDEX, updateIndex } from "@/lib/search/search-index";
import { noMemos, type Snapshot } from "./snapshot";

export interface OfflineSkill extends SkillText {
  id: string;
  ratings: Ratings | null;
}

/** A catalog with no server behind it: one version of each skill, and no runs or reviews. */
export function offlineSnapshot(skills: OfflineSkill[]): Snapshot {
  return {
    skills: skills.map(({ id, ratings }, key) => ({
      key,
      id,
      agentGenerated: false,
      runs: 0,
      passes: 0,
      executionScore: null,
      hurts: false,
      versions: [{ id: key, ratings, review: null, awaitsCurator: false, scan: null }],
    })),
    index: updateIndex(
      EMPTY_INDEX,
      skills.map((skill, key) => [key, toDocument(skill)]),
    ),
    standInScore: 50,
    scoresEdition: "",
    memos: noMemos(),
  };
}
