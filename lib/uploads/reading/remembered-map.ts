import type { Recall } from "@/lib/decoding/columns";
import type { UploadListing } from "../schemas";

/** What a sender said of earlier files' columns. `uploads` are their own, the newest first. */
export function recallFrom(uploads: UploadListing[], kind: UploadListing["kind"]): Recall {
  const readings = uploads.flatMap((upload) =>
    upload.kind === kind && upload.state !== "withdrawn" ? upload.reading : [],
  );
  return {
    named: Object.fromEntries(readings.flatMap(({ map = {} }) => Object.entries(map).filter(([, field]) => field))),
    mapFor: (names) =>
      readings.find(
        ({ columns }) => columns.length === names.length && columns.every(({ name }) => names.includes(name)),
      )?.map ?? {},
  };
}
