import { offThread } from "@/lib/common/off-thread";
import type { SkillFile } from "@/lib/decoding/skills/skill-files";

/** `evaluateSkill` for a server. The rules and the tokenizer's tables are loaded only by the thread. */
export const rateOffThread = offThread(
  { name: "rate", seconds: 600 },
  async (skill: { folder: string; files: SkillFile[] }) => (await import("./evaluate")).evaluateSkill(skill),
);
