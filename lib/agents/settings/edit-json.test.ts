import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { editJson } from "./edit-json";

const OWN = { hooks: [{ command: "ours" }] };
const edit = (text, change) => editJson(text, ["hooks", "Stop"], change);

test.each([
  '{\n  "hooks": {\n    "Stop": [\n      // my bell\n      {"command":"bell"} // loud\n    ]\n  }\n}\n',
  '{\r\n\t"hooks": {\r\n\t\t"Stop": [\r\n\t\t\t"a", /* why */\r\n\t\t\t"b",\r\n\t\t]\r\n\t}\r\n}',
  '{"hooks":{"Stop":["a","b"]}}',
])("adding to a list and taking out again gives back its comments and layout: %j", (before) => {
  const added = edit(before, (list) => [...list, OWN]);
  expect(parse(added).hooks.Stop).toEqual([...parse(before).hooks.Stop, OWN]);
  expect(edit(added, (list) => list.slice(0, -1))).toBe(before);
});

test("an item leaves the middle of a list, and its neighbours keep their comments", () => {
  const before = '{"hooks": {"Stop": [/* one */ "a", "ours", /* two */ "b"]}}';
  expect(edit(before, () => ["a", "b"])).toBe('{"hooks": {"Stop": [/* one */ "a", /* two */ "b"]}}');
});
