import { apiRoute } from "@/app/_edge/api-route";
import { trialsApi } from "@/lib/trials/api";
import { listPrices, removePrice, setPrice } from "@/lib/trials/prices";

export const GET = apiRoute(trialsApi.prices, async ({ db }) => ({ prices: await listPrices(db) }));
export const PUT = apiRoute(trialsApi.setPrice, async ({ db, actor, json }) => setPrice(db, actor, await json()));
export const DELETE = apiRoute(trialsApi.removePrice, ({ db, actor, query }) => removePrice(db, actor, query));
