import { ReadableStream } from "node:stream/web";
import { apiRoute, download } from "@/app/_edge/api-route";
import { currentDatabase } from "@/db/connection";
import { formatDay, today } from "@/lib/common/days";
import { maintenanceApi } from "@/lib/maintenance/api";
import { downloadBackup } from "@/lib/maintenance/backup/download-backup";

export const GET = apiRoute(maintenanceApi.backup, async ({ actor, request }) => {
  // Nobody would read a HEAD's body, and so its snapshot would stay open.
  const body = request.method === "HEAD" ? "" : ReadableStream.from(await downloadBackup(currentDatabase(), actor));
  const response = download(body as BodyInit, "application/gzip", `skillgauge-${formatDay(today())}.backup`);
  response.headers.set("cache-control", "no-store");
  return response;
});
