import { gzipSync } from "node:zlib";
import { afterEach, expect, test, vi } from "vitest";
import { readRecords } from "@/lib/decoding/read-records";
import { parseRecords } from "@/lib/decoding/record-reader";
import { toCsv } from "@/lib/decoding/write-csv";
import { executionRecords } from "./record";

afterEach(() => vi.unstubAllEnvs());

async function read(content, conventions = {}, pieceSize = 1 << 16) {
  const bytes = Buffer.from(content);
  const pieces = Array.from({ length: Math.ceil(bytes.length / pieceSize) }, (_, i) =>
    bytes.subarray(i * pieceSize, (i + 1) * pieceSize),
  );
  const { valid, rejected } = parseRecords(executionRecords, await readRecords(pieces, executionRecords), conventions);
  return { values: valid.map(({ value }) => ({ ...value, at: value.at && Date.parse(value.at) })), rejected };
}

const [FIRST, SECOND] = [Date.UTC(2026, 2, 4, 9, 30), Date.UTC(2026, 2, 25)];
const CLEAN = [
  { skill: "a/café", success: true, at: FIRST, totalTokens: 5200, costUsd: 0.25 },
  { skill: "a/b", success: false, at: SECOND, totalTokens: 7, costUsd: 1.5 },
];
const CSV =
  "skill,success,at,totalTokens,costUsd\na/café,true,2026-03-04T09:30:00Z,5200,0.25\na/b,false,2026-03-25,7,1.5\n";
const JSON_LINES = CLEAN.map((record) => JSON.stringify(record)).join("\n");

test.each(
  Object.entries({
    csv: CSV,
    "JSON Lines with epoch milliseconds": JSON_LINES,
    "an indented array": JSON.stringify(CLEAN, null, 2),
    "objects one after another": CLEAN.map((record) => JSON.stringify(record, null, 2)).join("\n"),
    "a wrapped array": JSON.stringify({ executions: CLEAN }),
    "a wrapped array, a record to a line": `{"runs":[\n${JSON_LINES.replace("\n", ",\n")}\n]}`,
    gzip: gzipSync(JSON_LINES),
    "a BOM and CRLF": `\uFEFF${CSV.replaceAll("\n", "\r\n")}`,
    "CR alone": CSV.replaceAll("\n", "\r"),
    "UTF-16 with tabs": Buffer.from(`\uFEFF${CSV.replaceAll(",", "\t")}`, "utf16le"),
    "UTF-16, big-endian": Buffer.from(`\uFEFF${CSV}`, "utf16le").swap16(),
    "Windows-1252": Buffer.from(CSV, "latin1"),
    "a title, empty rows and other headings": `Runs, by skill\n\nSkill ID,Success,Timestamp,Total tokens,Cost (USD)\n,,,,\na/café,PASS,${FIRST / 1000},"5,200",$0.25\n\na/b,no,"March 25, 2026",7,1.50\n`,
    "a German sheet":
      "sep=;\nskill;success;at;total_tokens;cost_usd\na/café;WAHR;04.03.2026 09:30;5.200;0,25\na/b;0;25.03.2026;7;1,5\n",
    "an order that another row settles":
      "skill,success,at,tokens,cost\na/café,yes,3/4/2026 9:30 AM,5 200,.25\na/b,FALSE,3/25/2026,7,1.5\n",
    "a zone": CSV.replace("09:30:00Z", "11:00:00+01:30"),
  }),
)("%s reads like the clean form, however it is cut into pieces", async (_, content) => {
  for (const size of [1, 7, 1 << 16]) expect(await read(content, {}, size)).toEqual({ values: CLEAN, rejected: [] });
});

test("what is ambiguous is refused with the option that settles it", async () => {
  const dated = "skill,success,at\na/b,1,03/04/2026\n";
  expect((await read(dated)).rejected).toMatchObject([
    { line: 2, field: "at", message: expect.stringContaining("--date-order") },
  ]);
  expect((await read(dated, { dateOrder: "dmy" })).values[0].at).toBe(Date.UTC(2026, 3, 3));
  const priced = "skill;success;cost\na/b;1;1,250\n";
  expect((await read(priced)).rejected[0].message).toContain("--decimal");
  expect((await read(priced, { decimal: "comma" })).values[0].costUsd).toBe(1.25);
});

test.each([
  [{ skill: undefined }, "skill", "is required"],
  [{ success: undefined }, "success", "is required"],
  [{ success: "maybe" }, "success", "not true or false"],
  [{ skill: "a/" }, "skill", "is not owner/name"],
  [{ rating: 4.5 }, "rating", "from 1 to 5"],
  [{ inputTokens: -1 }, "inputTokens", "negative"],
  [{ at: "2026-02-30T00:00:00Z" }, "at", "not a time"],
  [{ at: Date.now() + 2 * 86_400_000 }, "at", "more than a day ahead"],
  [{ source: "web" }, "source", "mcp, cli, sandbox, agent"],
  [{ reason: "x".repeat(1001) }, "reason", "1,000 characters"],
  [{ extra: JSON.parse("[".repeat(40) + "]".repeat(40)) }, null, "32 levels"],
])("a bad record is refused alone: %#", async (fields, field, message) => {
  const good = { skill: "a/b", success: null };
  const { values, rejected } = await read(
    `\n${[good, { ...good, ...fields }, good].map((record) => JSON.stringify(record)).join("\n")}`,
  );
  expect(values).toHaveLength(2);
  expect(rejected).toEqual([{ index: 1, line: 3, field, message: expect.stringContaining(message) }]);
});

test("broken syntax costs only its own record, and names its line", async () => {
  const good = '{"skill":"a/b","success":true}';
  expect(await read(`{"skill": oops\n${good}\n{"skill":"a`)).toMatchObject({
    values: [{}],
    rejected: [{ line: 1 }, { line: 3 }],
  });
  expect(await read(`[\n${good},\n{"skill": oops},\n7,\n${good}`)).toMatchObject({
    values: [{}, {}],
    rejected: [{ line: 3 }, { line: 4 }, { line: 5 }],
  });
  expect(await read(`{\n"about": {},\n"runs": [\n${good},\n{"skill": "a/b"}\n]}`)).toMatchObject({
    values: [{}],
    rejected: [{ line: 5 }],
  });
  const csv = 'skill,success,reason\na/b,1,"two\nlines"\na/b,1,x,extra\na/b,1,ok\na/b,1,"never closed\na/b,1,lost\n';
  expect(await read(csv)).toMatchObject({
    values: [{ reason: "two\nlines" }, { reason: "ok" }],
    rejected: [{ line: 4 }, { line: 6 }],
  });
});

test("the limits hold, for a gzip that expands hugely too", async () => {
  vi.stubEnv("SKILLGAUGE_MAX_REQUEST_RECORDS", "1");
  await expect(read(JSON_LINES)).rejects.toMatchObject({
    kind: "too_large",
    message: expect.stringContaining("1 records"),
  });
  const bomb = Buffer.concat(Array(2000).fill(gzipSync(Buffer.alloc(8 << 20, " "))));
  await expect(read(bomb)).rejects.toMatchObject({ kind: "too_large", message: expect.stringContaining("32 MiB") });
  await expect(read(gzipSync(CSV).subarray(0, 30))).rejects.toThrow("damaged or cut off");
});

test("a cell never becomes a formula, and a negative number stays one", () => {
  expect(toCsv([["=1+1", " @x", "-2", -2, "a;=b", null, true]])).toBe(`'=1+1,' @x,'-2,-2,"a;=b",,true\r\n`);
});
