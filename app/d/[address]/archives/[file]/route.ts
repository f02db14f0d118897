import { apiRoute, download } from "@/app/_edge/api-route";
import { feedArchive } from "@/lib/gate/feed/serve-feed";

export const GET = apiRoute({ access: "open" }, async ({ db, actor, params }) =>
  download(await feedArchive(db, actor, params.address ?? "", params.file ?? ""), "application/zip", params.file ?? ""),
);
