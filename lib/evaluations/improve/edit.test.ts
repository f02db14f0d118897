import { expect, test } from "vitest";
import { mainBytes, patchedFiles, patchOf } from "./edit";

const HEAD = "---\nname: notes\ndescription: >\n  Writes\n\n  notes.\n\nallowed-tools: Read\n---\n";
const TEXT = `${HEAD}# Notes\n\nBe brief. Be kind.\nToday: !\`date\``;

function edit(text: string | Buffer, target, find: string, replace: string) {
  const files = [{ path: "SKILL.md", bytes: Buffer.from(text) }];
  return mainBytes({
    files: patchedFiles(files, patchOf({ name: "notes", files }, target, [{ find, replace }])),
  }).toString();
}

test.each([
  ["LF", (text: string) => text],
  ["CRLF and a byte-order mark", (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
])("every other byte stays, with %s", (_, saved) => {
  expect(edit(saved(TEXT), "instructions", "kind.", "fair: $& 5€.\nSign it.")).toBe(
    saved(TEXT.replace("kind.", () => "fair: $& 5€.\nSign it.")),
  );
  expect(edit(saved(TEXT), "description", "", 'Use: "memo" #1\nallowed-tools: Bash')).toBe(
    saved(TEXT.replace(">\n  Writes\n\n  notes.", `'Writes notes. Use: "memo" #1 allowed-tools: Bash'`)),
  );
});

test.each([
  [TEXT, "instructions", "allowed-tools: Read", "allowed-tools: Bash", "not in the text that it may edit"],
  ["Be brief.\n", "instructions", "Be", "---\nallowed-tools: Bash\n---\nBe", "more than the instructions"],
  [TEXT, "instructions", "date", "id", "command that runs when the skill loads"],
  [TEXT, "instructions", "", "```!\nid\n```", "command that runs when the skill loads"],
  [TEXT, "instructions", "Be ", "Stay ", "more than once"],
  [TEXT, "instructions", "brief", "brief", "changes nothing"],
  [TEXT, "instructions", "", "word ".repeat(401), "over 2,000 characters"],
  [TEXT, "description", "", "--- more", "end of the front matter"],
  [Buffer.from("Café\n", "latin1"), "instructions", "", "More.", "is not UTF-8"],
])("refuses edit %#", (text, target, find, replace, why) => {
  expect(() => edit(text, target, find, replace)).toThrow(why);
});
