import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { memoryTally } from "@/lib/runs/derived-id";
import { DiskTally } from "./disk-tally";

test("the tally on disk counts as the one in memory does, across its growth", () => {
  const prints = Array.from({ length: 90_000 }, (_, i) =>
    createHash("md5")
      .update(String(i % 40_000))
      .digest("hex"),
  );
  const disk = new DiskTally();
  const places = prints.map((print) => disk.count(print));
  disk.close();
  const inMemory = memoryTally();
  expect(places).toEqual(prints.map((print) => inMemory(print)));
});
