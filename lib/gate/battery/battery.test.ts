import { expect, test } from "vitest";
import { DEFAULT_POLICY } from "@/lib/core/gate/policy";
import { DIMENSIONS } from "@/lib/core/quality/quality";
import { offlineSnapshot } from "../snapshot/offline-snapshot";
import { readBattery } from "./read-battery";
import { batteryFromSkills, sweep } from "./sweep";

const QUERIES = ["[urgent] restart, then check", "say hi"];

test.each([
  "\uFEFF# my battery\r\n[urgent] restart, then check\r\n\r\n  say hi  ",
  "Query\n[urgent] restart, then check\nsay hi",
  'Export of Monday\n\nid;User Query;notes\n1;"[urgent] restart, then check";x\n2;say hi;',
  'task,prompt\n1,"[urgent] restart, then check"\n2,say hi',
  JSON.stringify(QUERIES, null, 2),
  `\`\`\`json\n// pasted\n${JSON.stringify(QUERIES)}\n\`\`\`\n`,
  JSON.stringify({ tags: [], queries: QUERIES.map((query) => ({ query })) }),
  QUERIES.map((task) => JSON.stringify({ task })).join("\n"),
  QUERIES.map((task) => JSON.stringify(task)).join("\n"),
])("reads %j", async (text) => {
  expect((await readBattery(text)).map(({ query }) => query)).toEqual(QUERIES);
});

test("keeps expected skills, and takes no ordinary line for a header", async () => {
  expect(await readBattery("query,expected\nsay hi,a/b; c")).toEqual([{ query: "say hi", relevant: ["a/b", "c"] }]);
  expect(await readBattery("summarise this long report, text\nsay hi\ntext\nsay bye")).toHaveLength(4);
});

test.each([
  ["\n \n", /no queries/],
  ["id,expected\n1,a", /no column named query/],
  ['["a", "b"', /not valid JSON/],
  ['{"query":"a"}\n{"query":', /Line 2 is not valid JSON/],
  ['["a", 3]', /Query 2: there is no text/],
  ["id,query\n1,a\n2,", /Line 3: the query is empty/],
  [`a\n${"x".repeat(20_001)}`, /Line 2: the query is over the limit/],
  ["PK\x03\x04\0\0binary", /not text/],
])("refuses a bad battery with the place and cause (%#)", async (text, message) => {
  await expect(readBattery(text)).rejects.toThrow(message);
});

test("a sweep passes the real gate and fails broken ones", async () => {
  const skill = (name, safety) => ({
    id: `a/${name}`,
    name,
    description: "",
    syntheticQueries: [],
    topics: [],
    body: "",
    ratings: { ...Object.fromEntries(DIMENSIONS.map((one) => [one, 700])), safety },
  });
  const snapshot = offlineSnapshot([skill("sound", 700), skill("unsafe", 0)]);
  const run = (serve?) => sweep(snapshot, DEFAULT_POLICY, [{ query: "sound", relevant: ["sound"] }], serve);
  const { passed, thresholds } = await run();
  expect([passed, thresholds.map((row) => row.hitRate).join("")]).toEqual([true, "11111111000"]);
  expect((await run((_, one) => one.versions[0])).violations).toEqual(["a/unsafe is hard-blocked, yet admitted."]);
  expect((await run((gate, one) => gate.threshold > 500 && one.key === 0 && one.versions[0])).violations).toEqual([
    "a/sound enters as the threshold rises to 0.6.",
  ]);
});

test("a catalog's own battery does not ask for a skill that no model may choose", async () => {
  const ratings = Object.fromEntries(DIMENSIONS.map((name) => [name, 1000]));
  const skills = [
    { name: "release", description: "Tags and publishes a release.", userOnly: true },
    { name: "crop", description: "Crops photographs to a ratio." },
  ].map((skill) => ({ ...skill, id: `a/${skill.name}`, syntheticQueries: [], topics: [], body: "", ratings }));
  const snapshot = offlineSnapshot(skills);
  const { queries, thresholds } = await sweep(snapshot, DEFAULT_POLICY, batteryFromSkills(snapshot, skills));
  expect([queries, thresholds[0].hitRate]).toEqual([1, 1]);
});
