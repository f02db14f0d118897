import { unchecked } from "@/lib/common/parse";
import { limit } from "@/lib/common/settings/limits";
import { type Bytes, capped, decompressed, readText } from "./decode";
import { parseJson } from "./json";

/** Validation describes every wrong value, which takes far more memory than the value did. */
const VALUES_PER_RECORD = 5;

/** A request's body as JSON, within the limits, for an operation to validate. */
export async function readJsonBody<Body>(body: Bytes): Promise<Body> {
  const text = await readText(capped(decompressed(body)));
  return unchecked(parseJson(text, "The body", undefined, VALUES_PER_RECORD * limit("requestRecords")));
}
