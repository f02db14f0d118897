import { apiRoute } from "@/app/_edge/api-route";
import { feedIndex } from "@/lib/gate/feed/serve-feed";

export const GET = apiRoute({ access: "open" }, async ({ db, actor, params }) =>
  Response.json(await feedIndex(db, actor, params.address ?? ""), { headers: { "cache-control": "no-store" } }),
);
