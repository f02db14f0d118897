import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { Header } from "tar";
import { afterEach, expect, test, vi } from "vitest";
import { openUpload } from "./open-upload";

afterEach(() => vi.unstubAllEnvs());

const TEXT = Buffer.from("Do it. ".repeat(50));
const PATHS = ["./ok/SKILL.md", "../up.md", "ok/../../up.md", "/abs.md", "C:\\abs.md", "__MACOSX/ok/._SKILL.md"];

function tarOf(entries: { path: string; type?: "SymbolicLink" | "Link" }[]) {
  const blocks = entries.flatMap(({ path, type }) => {
    const header = new Header({
      path,
      type: type ?? "File",
      linkpath: type && "ok/SKILL.md",
      size: type ? 0 : TEXT.length,
      mode: 0o755,
    });
    header.encode();
    return type ? [header.block] : [header.block, TEXT, Buffer.alloc(512 - TEXT.length)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

const tar = tarOf([...PATHS.map((path) => ({ path })), { path: "ok/link", type: "SymbolicLink" }]);
const zip = Buffer.from(
  zipSync({
    ...Object.fromEntries(PATHS.map((path) => [path, [TEXT, { os: 3, attrs: 0o100755 * 0x10000 }]])),
    "ok/link": [Buffer.from("../../SKILL.md"), { os: 3, attrs: 0o120777 * 0x10000 }],
  }),
);

test.each([
  ["zip", zip],
  ["tar", tar],
  ["tar.gz", gzipSync(tar)],
])("a %s gives only regular files inside it", async (_, bytes) => {
  const { tree } = await openUpload([bytes]);
  expect(tree.entries).toMatchObject([{ path: "ok/SKILL.md", executable: true }]);
  expect(await tree.entries[0].read()).toEqual(TEXT);
  expect(tree.skipped.map(({ message }) => /\.\.|absolute|link/.exec(message)?.[0])).toEqual([
    "..",
    "..",
    "absolute",
    "absolute",
    "link",
  ]);
});

test.each([
  ["a gzip that swells", gzipSync(Buffer.alloc(200_000)), "SKILLGAUGE_MAX_REQUEST_BYTES"],
  ["a zip that swells", zipSync({ "a/SKILL.md": new Uint8Array(200_000) }), "SKILLGAUGE_MAX_REQUEST_BYTES"],
  [
    "too many entries",
    zipSync(Object.fromEntries(Array.from({ length: 11 }, (_, n) => [`f${n}`, TEXT]))),
    "SKILLGAUGE_MAX_REQUEST_RECORDS",
  ],
  ["a cut-off zip", zip.subarray(0, 200), "cut off"],
  ["a cut-off tar", tar.subarray(0, 700), "cut off"],
  ["a cut-off gzip", gzipSync(tar).subarray(0, 100), "cut off"],
  ["gzip within gzip", gzipSync(gzipSync(tar)), "not a zip"],
  ["broken JSON", Buffer.from('{"skills": ['), "not valid JSON"],
  ["nothing", Buffer.alloc(0), "empty"],
])("refuses %s", async (_, bytes, cause) => {
  vi.stubEnv("SKILLGAUGE_MAX_REQUEST_BYTES", "100000");
  vi.stubEnv("SKILLGAUGE_MAX_REQUEST_RECORDS", "10");
  await expect(openUpload([bytes])).rejects.toThrow(cause);
});

test("an entry is not inflated past the size that it declares", async () => {
  const lying = Buffer.from(zipSync({ "a/SKILL.md": new Uint8Array(1_000_000) }));
  lying.writeUInt32LE(10, lying.indexOf("504b0102", 0, "hex") + 24);
  const { tree } = await openUpload([lying]);
  await expect(tree.entries[0].read()).rejects.toThrow("damaged");
});
