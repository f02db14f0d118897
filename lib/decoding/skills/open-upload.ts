import { AppError, isAppError, messageOf } from "@/lib/common/errors";
import { describeLimit, limit } from "@/lib/common/settings/limits";
import { type Bytes, decompressed, readText } from "../decode";
import { parseJson } from "../json";
import type { FileTree } from "./file-tree";
import { tarTree } from "./tar-tree";
import { zipTree } from "./zip-tree";

/** Skill folders, or the parsed JSON of a catalog. */
export type Upload = { tree: FileTree } | { catalog: unknown };

/** Tells a zip, a tar, a catalog and a lone SKILL.md apart by their bytes. `requests` is how many requests' worth may be read. */
export async function openUpload(source: Bytes, requests = 1): Promise<Upload> {
  const most = requests * limit("requestBytes");
  const amount = `${requests > 1 ? `${requests} × ` : ""}${describeLimit("requestBytes", "bytes")}`;
  const tooLarge = new AppError(
    "too_large",
    `It is over the limit of ${amount} after decompression. Import it as a folder, which the command sends in parts.`,
  );
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of decompressed(source)) {
    size += piece.length;
    if (size > most) throw tooLarge;
    pieces.push(piece);
  }
  const bytes = Buffer.concat(pieces);
  const tree = await openArchive(bytes, requests * limit("requestRecords"));
  if (tree) {
    if (tree.entries.length + tree.skipped.length > requests * limit("requestRecords")) {
      throw new AppError("too_large", `The archive has more than ${describeLimit("requestRecords", "entries")}.`);
    }
    if (tree.entries.reduce((sum, entry) => sum + entry.size, 0) > most) throw tooLarge;
    return { tree };
  }
  const text = (await readText([bytes])).trimStart();
  if (/^[[{]/.test(text)) return { catalog: parseJson(text, "The catalog") };
  if (text.startsWith("---"))
    return { tree: { entries: [{ path: "SKILL.md", size, read: async () => bytes }], skipped: [] } };
  throw new AppError(
    text ? "unsupported" : "malformed",
    `${text ? "This is not" : "It is empty. Send"} a zip, a tar.gz, a catalog JSON or a SKILL.md.`,
  );
}

async function openArchive(bytes: Buffer, mostEntries: number): Promise<FileTree | null> {
  try {
    if (["504b0304", "504b0506"].includes(bytes.toString("hex", 0, 4))) return await zipTree(bytes, mostEntries);
    // The tar parser would unpack a second layer of gzip, past the limit.
    const isTar = bytes.toString("latin1", 257, 263).match(/^ustar[\0 ]/) && bytes[0] !== 0x1f;
    return isTar ? await tarTree(bytes) : null;
  } catch (error) {
    throw isAppError(error)
      ? error
      : new AppError("malformed", `The archive is damaged or cut off (${messageOf(error)}).`);
  }
}
