import { apiRoute, download } from "@/app/_edge/api-route";
import { csvStream } from "@/lib/decoding/write-csv";
import { uploadsApi } from "@/lib/uploads/api";
import { refusedRows } from "@/lib/uploads/refused-rows";

export const GET = apiRoute(uploadsApi.refused, async ({ db, actor, params }) =>
  download(
    csvStream(await refusedRows(db, actor, params.id)),
    "text/csv; charset=utf-8",
    `upload-${params.id}-refused.csv`,
  ),
);
