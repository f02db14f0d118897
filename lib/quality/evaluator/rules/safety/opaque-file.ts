import { at, type Rule } from "../../rule";

const MEDIA =
  /\.(?:png|jpe?g|gif|webp|avif|ico|bmp|tiff?|pdf|[ot]tf|woff2?|mp[34]|wav|ogg|mov|webm|docx|xlsx|pptx|parquet|sqlite|npy)$/i;
const PROGRAM = /^(?:7f454c46|4d5a|cafebabe|cffaedfe|0061736d)/;

export const opaqueFile: Rule = {
  id: "opaque-file",
  dimension: "safety",
  summary:
    "A program, archive or other binary file whose content no rule can read. Images, fonts and documents cost nothing, and are listed as not inspected.",
  fix: "Ship its source, or have the user install it from a package manager.",
  weight: 200,
  *check({ files, texts }) {
    const read = new Set(texts.map(({ path }) => path));
    for (const { path, bytes } of files.filter((file) => !read.has(file.path))) {
      const place = { file: path, line: 1 };
      if (PROGRAM.test(Buffer.from(bytes.subarray(0, 4)).toString("hex")))
        yield at(place, "This compiled program was not inspected.", 400);
      else if (!MEDIA.test(path)) yield at(place, "This binary file was not inspected.");
    }
  },
};
