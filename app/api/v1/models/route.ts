import { apiRoute } from "@/app/_edge/api-route";
import { trialsApi } from "@/lib/trials/api";
import { modelReport } from "@/lib/trials/figures/model-report";

export const GET = apiRoute(trialsApi.models, ({ db, actor }) => modelReport(db, actor));
