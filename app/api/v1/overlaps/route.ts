import { apiRoute } from "@/app/_edge/api-route";
import { overlapsApi } from "@/lib/overlaps/api";
import { listOverlaps } from "@/lib/overlaps/list-overlaps";

export const GET = apiRoute(overlapsApi.list, ({ db, actor, query }) => listOverlaps(db, actor, query));
