import { posix } from "node:path";
import type { Db } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { reportingKey } from "@/lib/accounts/reporting-key";
import { AppError } from "@/lib/common/errors";
import { describeLimit, limit } from "@/lib/common/settings/limits";
import { skillNameProblem } from "@/lib/common/skill-id";
import { storable } from "@/lib/common/text";
import { type Bytes, capped, decompressed, readBytes } from "@/lib/decoding/decode";
import { resolveLogged } from "@/lib/skills/resolve-logged";
import { roleInFolder, roleWhenNamed } from "../formats/file-roles";
import type { SourceFile } from "../formats/reading";

async function partsOf(body: Bytes, contentType: string, name: string): Promise<File[]> {
  const bytes = new Uint8Array(await readBytes(body));
  if (!/^multipart\/form-data/i.test(contentType)) return [new File([bytes], name)];
  const form = await new Response(bytes, { headers: { "content-type": contentType } }).formData().catch(() => {
    throw new AppError("malformed", "The body is not valid multipart/form-data.");
  });
  return [...form.values()].filter((part) => typeof part !== "string");
}

/** Unpacks everything first, so that an upload past the limit is refused before any of it is stored. */
async function sourceFiles(parts: File[]): Promise<SourceFile[]> {
  const files = new Map<string, SourceFile>();
  let size = 0;
  for (const [index, part] of parts.entries()) {
    const name = posix.normalize(storable(part.name).replaceAll("\\", "/"));
    const role = name.includes("/") ? (roleInFolder(name) ?? "companion") : roleWhenNamed(name);
    const sent = new Uint8Array(await part.arrayBuffer());
    const isInput = role === "companion" && name.endsWith(".gz");
    const bytes = isInput ? sent : await readBytes(capped(decompressed([sent])));
    size += bytes.length;
    if (size > limit("requestBytes")) {
      throw new AppError(
        "too_large",
        `The files are over the limit of ${describeLimit("requestBytes", "bytes")}, after decompression.`,
      );
    }
    // A second layer of gzip would be unpacked later, unmeasured.
    if (!isInput && bytes[0] === 0x1f && bytes[1] === 0x8b)
      throw new AppError("unsupported", `${name} is gzipped twice.`);
    const path = files.has(name) ? `${index + 1}/${name}` : name;
    files.set(path, { path, role, read: async () => bytes });
  }
  return [...files.values()];
}

/** The ids that the names in the files came to mean, for links to their pages. */
export async function idsOf(db: Db, actor: Actor, names: string[]): Promise<string[]> {
  const valid = names.filter((name) => skillNameProblem(name) === null).map(storable);
  const meanings = await resolveLogged(db, (await reportingKey(db, actor)).id, valid);
  return [...new Set([...meanings.values()].map((skill) => skill.slug))];
}

/** One file, or a multipart form of files whose names are their paths. */
export async function uploadedFiles(
  { body, contentType }: { body: Bytes; contentType: string },
  name = "upload.json",
): Promise<SourceFile[]> {
  return sourceFiles(await partsOf(body, contentType, posix.basename(name)));
}
