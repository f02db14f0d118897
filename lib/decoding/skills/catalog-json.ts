import { sha256 } from "@/lib/common/digest";
import { AppError, messageOf } from "@/lib/common/errors";
import { foldCase, LOCAL_OWNER } from "@/lib/common/skill-id";
import { quote, storable } from "@/lib/common/text";
import { DIMENSIONS, type Ratings, toThousandths } from "@/lib/core/quality/quality";
import { isObject } from "../json";
import { idPart, type Naming } from "./skill-names";

export interface CatalogEntry {
  id: string;
  owner: string;
  name: string;
  /** Its place in the catalog, as `skills[3]`. */
  path: string;
  description: string;
  syntheticQueries: string[];
  keyTopics: string[];
  /** Of its text. Ratings are no part of it. */
  digest: string;
  /** The ratings that the catalog claims, in thousandths. Whether they count depends on who sent it. */
  claimed: Partial<Ratings>;
}

const MOST_CHARS = 20_000;

export function entriesOf(catalog: unknown): unknown[] {
  const entries = isObject(catalog) ? catalog.skills : catalog;
  if (!Array.isArray(entries))
    throw new AppError("invalid", 'A catalog is {"skills": [{"name": …, "description": …}, …]}.');
  if (entries.length === 0) throw new AppError("invalid", "The catalog lists no skills.");
  return entries;
}

/** Each entry in turn, or why it is refused. An exact repeat is passed over. */
export function* readCatalog(
  catalog: unknown,
  naming: Naming = {},
): Generator<CatalogEntry | { id: string; path: string; refused: string }> {
  const seen = new Map<string, string>();
  for (const [index, raw] of entriesOf(catalog).entries()) {
    const path = `skills[${index}]`;
    try {
      const entry = readEntry(raw, path, naming);
      const content = `${entry.digest}${Object.entries(entry.claimed)}`;
      const earlier = seen.get(foldCase(entry.id));
      if (earlier === content) continue;
      if (earlier) throw new Error("name: an earlier, different entry has the same name");
      seen.set(foldCase(entry.id), content);
      yield entry;
    } catch (error) {
      yield {
        id: isObject(raw) && typeof raw.name === "string" ? storable(raw.name.slice(0, 200)) : "",
        path,
        refused: messageOf(error),
      };
    }
  }
}

function readEntry(raw: unknown, path: string, naming: Naming): CatalogEntry {
  if (!isObject(raw)) throw new Error("An entry must be a JSON object.");
  const fields = new Map(Object.entries(raw).map(([key, value]) => [key.toLowerCase().replace(/[\s_-]/g, ""), value]));
  const written = text("name", fields.get("name") ?? fields.get("id"));
  const [name = "", ownOwner, ...rest] = written.split("/").reverse().map(idPart);
  if (!name || ownOwner === "" || rest.length > 0)
    throw new Error(`name: ${quote(written)} is not a name or owner/name`);
  const owner = ownOwner ?? naming.owner ?? LOCAL_OWNER;
  const description = text("description", fields.get("description"));
  const syntheticQueries = texts("synthetic_queries", fields.get("syntheticqueries"));
  const keyTopics = texts("key_topics", fields.get("keytopics"));
  const claimed: Partial<Ratings> = {};
  for (const dimension of DIMENSIONS) {
    const value = fields.get(`eval${dimension.replace("_", "")}`);
    if (value != null && value !== "") claimed[dimension] = rating(`eval_${dimension}`, value);
  }
  const digest = sha256(JSON.stringify([foldCase(name), description, syntheticQueries, keyTopics]));
  return { id: `${owner}/${name}`, owner, name, path, description, syntheticQueries, keyTopics, digest, claimed };
}

function text(field: string, value: unknown): string {
  if (typeof value !== "string" || !value.trim())
    throw new Error(`${field}: ${value == null ? "is required" : "must be text, and not empty"}`);
  if (value.length > MOST_CHARS) throw new Error(`${field}: is longer than ${MOST_CHARS} characters`);
  return storable(value.trim());
}

function texts(field: string, value: unknown): string[] {
  const items = [value ?? []].flat().filter((item) => item !== "");
  if (items.length > 1000) throw new Error(`${field}: has more than 1000 items`);
  return items.map((item) => text(field, typeof item === "number" ? String(item) : item));
}

function rating(field: string, value: unknown): number {
  const number = typeof value === "string" && /^ *\d*[.,]?\d+ *$/.test(value) ? Number(value.replace(",", ".")) : value;
  if (typeof number === "number" && number >= 0 && number <= 1) return toThousandths(number);
  const hint = typeof number === "number" && number > 1 && number <= 100 ? `; ${number}% is ${number / 100}` : "";
  throw new Error(`${field}: must be a number from 0 to 1, not ${quote(value)}${hint}`);
}

export function isComplete(ratings: Partial<Ratings>): ratings is Ratings {
  return DIMENSIONS.every((dimension) => ratings[dimension] !== undefined);
}
