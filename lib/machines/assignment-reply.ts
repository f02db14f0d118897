import type { Edition } from "./assignment";

/** 304 where the machine has this edition already, unless it could report its skills and has not. */
export function assignmentReply({ assignment, etag, isUnreported }: Edition, asked: Headers): Response {
  const headers = { etag, "cache-control": "private, no-cache" };
  // A proxy that compresses the reply makes its tag weak.
  const isKnown =
    asked.get("if-none-match")?.replace(/^W\//, "") === etag && !(isUnreported && asked.has("skillgauge-reports"));
  return isKnown ? new Response(null, { status: 304, headers }) : Response.json(assignment, { headers });
}
