import { expect, test } from "vitest";
import { sha256 } from "@/lib/common/digest";
import { blobs } from "./schema/catalog";
import { storeBlobs } from "./store-blobs";
import { testDatabase } from "./testing/database";

const t = testDatabase();

test("contents of any size come back byte for byte, and are stored once", async () => {
  const contents = [0, 300, 65_535, 65_536, 3_000_001, 70_000].map((length) =>
    // A view into a larger buffer, as a file read from an archive is.
    Uint8Array.from({ length: length + 9 }, (_, at) => (at * 7 + length) % 256).subarray(5, 5 + length),
  );
  const byDigest = new Map(contents.map((content) => [sha256(content), content]));
  for (const _ of ["first", "again"]) await t.db.transaction((tx) => storeBlobs(tx, byDigest));
  const stored = await t.db.select().from(blobs);
  expect(stored.map(({ digest, content }) => [digest, sha256(content)]).sort()).toEqual(
    [...byDigest.keys()].map((digest) => [digest, digest]).sort(),
  );
});
