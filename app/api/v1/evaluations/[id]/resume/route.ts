import { apiRoute } from "@/app/_edge/api-route";
import { unchecked } from "@/lib/common/parse";
import { readText } from "@/lib/decoding/decode";
import { parseJson } from "@/lib/decoding/json";
import { evaluationsApi } from "@/lib/evaluations/server/api";
import { resumeEvaluation } from "@/lib/evaluations/server/control";
import { getEvaluation } from "@/lib/evaluations/server/report";

export const POST = apiRoute(evaluationsApi.resume, async ({ db, actor, params, bytes }) => {
  await resumeEvaluation(
    db,
    actor,
    params.id,
    unchecked(parseJson((await readText(bytes())).trim() || "{}", "The body")),
  );
  return getEvaluation(db, actor, params.id);
});
