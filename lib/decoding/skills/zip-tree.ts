import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { crc32 } from "node:zlib";
import yauzl, { type Entry, type Options, type ZipFile } from "yauzl";
import { AppError, messageOf } from "@/lib/common/errors";
import { describeLimit } from "@/lib/common/settings/limits";
import { addLinks, type Link } from "./archive-links";
import { addEntry, type FileTree, type TreeEntry } from "./file-tree";

const FILE_TYPE = { mask: 0o170000, folder: 0o040000, file: 0o100000, link: 0o120000 };
const MOST_LINK_BYTES = 1024;

/** Lists a zip from its directory. An entry is inflated only when read, and never past the size that it declares. */
export async function zipTree(bytes: Buffer, mostEntries: number, { followLinks = true } = {}): Promise<FileTree> {
  // Left to decode names itself, yauzl would refuse the whole archive for one bad path.
  const zip = await promisify<Buffer, Options, ZipFile>(yauzl.fromBuffer)(bytes, {
    decodeStrings: false,
    lazyEntries: true,
  });
  if (zip.entryCount > mostEntries)
    throw new AppError("too_large", `The archive has more than ${describeLimit("requestRecords", "entries")}.`);
  const tree: FileTree = { entries: [], skipped: [] };
  const linked: TreeEntry[] = [];
  await new Promise((resolve, reject) => {
    zip.on("error", reject).on("end", resolve);
    zip.on("entry", (entry: Entry) => {
      const path = String(entry.fileName);
      const mode = entry.externalFileAttributes >>> 16;
      const type = mode & FILE_TYPE.mask || FILE_TYPE.file;
      if (type !== FILE_TYPE.folder && !/[\\/]$/.test(path)) {
        const listed = {
          path,
          size: entry.uncompressedSize,
          executable: (mode & 0o100) !== 0,
          read: () => unpack(zip, entry, path),
        };
        if (followLinks && type === FILE_TYPE.link && listed.size <= MOST_LINK_BYTES) linked.push(listed);
        else addEntry(tree, listed, type === FILE_TYPE.file);
      }
      zip.readEntry();
    });
    zip.readEntry();
  });
  const links: Link[] = [];
  for (const { path, read } of linked) links.push({ path, target: String(await read()) });
  addLinks(tree, links);
  return tree;
}

async function unpack(zip: ZipFile, entry: Entry, path: string): Promise<Buffer> {
  if (entry.isEncrypted()) throw new AppError("unsupported", `${path} is encrypted. Zip it without a password.`);
  try {
    const stream = await new Promise<NodeJS.ReadableStream>((resolve, reject) => {
      zip.openReadStream(entry, (error, opened) => (error ? reject(error) : resolve(opened)));
    });
    const bytes = await buffer(stream);
    if (crc32(bytes) !== entry.crc32) throw new Error("its checksum is wrong");
    return bytes;
  } catch (error) {
    throw new AppError("malformed", `${path} is damaged in the zip: ${messageOf(error)}`);
  }
}
