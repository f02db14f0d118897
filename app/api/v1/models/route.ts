import { apiRoute } from "@/app/_edge/api-route";
import { evaluationsApi } from "@/lib/trials/api";
import { modelReport } from "@/lib/trials/figures/model-report";

export const GET = apiRoute(evaluationsApi.models, ({ db, actor }) => modelReport(db, actor));
