import { apiRoute } from "@/app/_edge/api-route";
import { evaluationsApi } from "@/lib/trials/api";
import { listPrices, removePrice, setPrice } from "@/lib/trials/prices";

export const GET = apiRoute(evaluationsApi.prices, async ({ db }) => ({ prices: await listPrices(db) }));
export const PUT = apiRoute(evaluationsApi.setPrice, async ({ db, actor, json }) => setPrice(db, actor, await json()));
export const DELETE = apiRoute(evaluationsApi.removePrice, ({ db, actor, query }) => removePrice(db, actor, query));
