import { strToU8, unzipSync, zipSync } from "fflate";
import { afterEach, expect, test, vi } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { memoryTally } from "@/lib/runs/derived-id";
import { openRunsFile } from "./runs-file";

afterEach(() => vi.unstubAllEnvs());

async function read(content, options = {}) {
  const { batches, notes, file } = await openRunsFile(() => [Buffer.from(content)], {
    name: "f",
    tally: memoryTally(),
    ...options,
  });
  const rows = [];
  for await (const batch of batches) rows.push(...batch);
  return {
    ...notes(),
    file,
    records: rows.flatMap((row) => row.record ?? []),
    refused: rows.filter((row) => row.message),
  };
}

const workbook = (sheets) => writeWorkbook(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();

test("columns under people's names are read where their values fit, and the rest are named", async () => {
  const { records, ignoredFields } = await read(
    "Skill,Verdict,Execution date,Token count,User rating,Status,Note\na/b,failed,2024-05-06,12,2,done,x",
  );
  expect(records).toMatchObject([{ success: false, at: "2024-05-06T00:00:00.000Z", totalTokens: 12, rating: 2 }]);
  expect(ignoredFields).toEqual(["Status", "Note"]);
});

test("a map outranks a column's own name, and a wrong one is refused", async () => {
  const file = "skill,success,really,tokens\na/b,yes,no,5";
  const mapped = await read(file, { map: { Really: "success", tokens: "" } });
  expect([mapped.records, mapped.ignoredFields]).toEqual([
    [{ id: expect.any(String), skill: "a/b", success: false }],
    ["success", "tokens"],
  ]);
  await expect(read(file, { map: { really: "luck" } })).rejects.toThrow('"luck" is not a field');
  await expect(read(file, { map: { truly: "success" } })).rejects.toThrow('no column "truly"');
});

test("a missing column is refused with the headers that were found", async () => {
  expect((await read("Skill,Status\na/b,done")).refused[0].message).toBe(
    'is required, and is none of "Skill", "Status"',
  );
});

test.each(["Date,Time", "Run date,Time", "Day,Start time"])("%s are joined", async (header) => {
  const { records, refused } = await read(
    `skill,success,${header}\na/b,1,2024-05-06,2:15 PM\na/b,1,2024-05-07,\na/b,1,,10:00`,
  );
  expect(records.map(({ at }) => at)).toEqual(["2024-05-06T14:15:00.000Z", "2024-05-07T00:00:00.000Z"]);
  expect(refused).toMatchObject([{ line: 4, field: "at" }]);
});

test.each([
  ["CSV", (dates) => `skill,success,at\n${dates.map((at) => `a/b,1,${at}`).join("\n")}`],
  ["JSON", (dates) => JSON.stringify(dates.map((at) => ({ skill: "a/b", success: true, at })))],
])("one stray date does not turn the others round in %s", async (_, write) => {
  const file = write(["03/17/2024", "01/06/2024", "02/06/2024", "03/06/2024", "04/06/2024"]);
  const doubted = await read(file);
  expect(doubted.records).toEqual([]);
  expect(doubted.refused[0].message).toContain('"03/17/2024" on line');
  expect((await read(file, { dateOrder: "dmy" })).records).toHaveLength(4);
  expect((await read(write(["11/06/2024", "12/06/2024", "10/06/2024", "13/06/2024"]))).records).toHaveLength(4);
});

test("a quote that swallows rows is warned of, and a reason on two lines is not", async () => {
  const file = (reason) => `skill,success,reason\na/b,1,${reason}\na/b,1,ok`;
  expect((await read(file('"a 3\na/b,0,bad\na/b,0,disk 4"'))).warnings).toEqual([
    expect.stringMatching(/^Line 2: .* line 4, .* 2 rows/),
  ]);
  expect((await read(file('"first, this\nthen that"'))).warnings).toEqual([]);
});

test("a workbook is read from the sheet that has the table, with its dates, times and lines", async () => {
  const cell = (value, format) => ({ value, type: typeof value === "number" ? Number : Date, format });
  const table = [
    ["May's runs"],
    [],
    ["Skill", "Success", "Date", "Time", "Cost"],
    ["a/b", true, cell(new Date("2024-05-06"), "mm/dd/yyyy"), cell(0.39583333333, "hh:mm"), 1.234],
    ["a/b", "eh"],
  ];
  const bytes = await workbook({ Notes: [["Read me"]], May: table, June: table });
  const may = await read(bytes);
  expect(may.records).toMatchObject([{ success: true, at: "2024-05-06T09:30:00.000Z", costUsd: 1.234 }]);
  expect(may).toMatchObject({ refused: [{ line: 5 }], warnings: [expect.stringContaining('not "June"')] });
  expect((await read(bytes, { sheet: "June" })).file.digest).not.toBe(may.file.digest);
  await expect(read(bytes, { sheet: "July" })).rejects.toThrow('It has "Notes", "May", "June"');
});

test("the limits hold for workbooks, and a damaged one is said to be", async () => {
  const bytes = await workbook({
    Runs: [
      ["skill", "success"],
      ["a/b", true],
      ["a/b", true],
    ],
  });
  const parts = unzipSync(bytes);
  const sheet = Buffer.from(parts["xl/worksheets/sheet1.xml"]).toString();
  const withSheet = (xml) => zipSync({ ...parts, "xl/worksheets/sheet1.xml": strToU8(xml) }, { level: 1 });
  const farCell = sheet.replace("</sheetData>", '<row r="900000"><c r="XFD900000"><v>1</v></c></row></sheetData>');
  await expect(read(withSheet(farCell))).rejects.toThrow("millions of cells");
  await expect(read(bytes.subarray(0, 300))).rejects.toThrow("damaged");
  await expect(read(zipSync({ "a.txt": strToU8("a") }))).rejects.toThrow("no .xlsx workbook");
  vi.stubEnv("SKILLGAUGE_MAX_REQUEST_BYTES", String(2 ** 20));
  await expect(read(withSheet(sheet + " ".repeat(2 ** 20)))).rejects.toThrow("1 MiB");
  const repeated = [["skill", "reason"], ...Array(200).fill(["a/b", "x".repeat(10_000)])];
  await expect(read(await workbook({ Runs: repeated }))).rejects.toThrow("1 MiB");
  vi.stubEnv("SKILLGAUGE_MAX_REQUEST_RECORDS", "20");
  await expect(
    read(await workbook({ Runs: [["skill", "success"], ...Array(21).fill(["a/b", true])] })),
  ).rejects.toThrow("20 records");
});
