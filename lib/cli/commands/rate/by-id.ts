import type { SkillQuality } from "@/lib/catalog/skill-quality";
import { callApi, findServer } from "@/lib/client/client";
import { AppError, isAppError } from "@/lib/common/errors";
import { DIMENSIONS, type Ratings, toThousandths } from "@/lib/core/quality/quality";
import type { RatedSkill } from "@/lib/quality/offline/rate-tree";

/** The rating in force on the server, which takes in waivers and every rater. */
export async function ratingOnServer(name: string): Promise<RatedSkill> {
  try {
    const reply = await callApi<SkillQuality & { id: string }>(await findServer(), "/quality", {
      query: { skill: name },
    });
    const { id, findings, notInspected, tokens, evaluator } = reply;
    const quality = reply.versions[0]?.quality;
    const ratings =
      quality && (Object.fromEntries(DIMENSIONS.map((name) => [name, toThousandths(quality[name])])) as Ratings);
    return { id, path: "", ratings: ratings ?? null, findings, notInspected, tokens, evaluator, warnings: [] };
  } catch (error) {
    throw isAppError(error)
      ? new AppError(error.kind, `There is no folder ${name}, so it was taken for an id. ${error.message}`)
      : error;
  }
}
