import { expect, test } from "vitest";
import { findSkills } from "@/lib/decoding/skills/find-skills";
import { readSkillDocument } from "@/lib/decoding/skills/skill-document";
import { toTree } from "../testing/good-skill";
import { mendSkill } from "./mend-skill";

async function mend(text: string | Uint8Array) {
  const { value } = await findSkills(toTree({ "SKILL.md": text, "references/Rates.md": "Rates." }, "totals")).next();
  return [...mendSkill(value)];
}

const file = (head: string, body = "Add up.") => `---\n${head}\n---\n\n${body}  \n\n\n`;
const NAME = "name: totals\n";
const HEAD = `${NAME}description: Adds.`;

test.each([
  [
    file(`${NAME}description:  Use when: a "sum" is in C:\\x`),
    file(`${NAME}description:  "Use when: a \\"sum\\" is in C:\\\\x"`),
  ],
  [
    file(`${NAME}description: Adds.\n  Use when: asked.\nlicense: MIT`),
    file(`${NAME}description: "Adds.\n  Use when: asked."\nlicense: MIT`),
  ],
  [file(`${NAME}description: Posts to #billing daily.`), file(`${NAME}description: "Posts to #billing daily."`)],
  [file(`${HEAD}\nargument-hint: [folder]`), file(`${HEAD}\nargument-hint: "[folder]"`)],
  [file(`${HEAD}\nargument-hint: [from] [to]`), file(`${HEAD}\nargument-hint: "[from] [to]"`)],
  [file("name: My Totals # shown\ndescription: Adds."), file("name: totals # shown\ndescription: Adds.")],
  [file("description: Adds."), file(HEAD)],
  [
    file(HEAD, "See [it](./References/rates.md#eu), `references/RATES.md`."),
    file(HEAD, "See [it](./references/Rates.md#eu), `references/Rates.md`."),
  ],
  [file(HEAD, "Add\u200B up\u202E.\u{E0041}"), file(HEAD)],
])("mends %j and nothing else, in any line ending, once", async (before, after) => {
  expect(readSkillDocument(Buffer.from(after), "totals").defects).toEqual([]);
  for (const saved of [
    (text: string) => text,
    (text: string) => text.replaceAll("\n", "\r"),
    (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  ]) {
    expect(await mend(saved(before))).toMatchObject([{ file: "SKILL.md", after: saved(after) }]);
    expect(await mend(saved(after))).toEqual([]);
  }
});

test.each([
  file(`${NAME}description: >-\n  Use when: asked.\nallowed-tools: [Read] # few\nmetadata:\n  a: b`),
  file(HEAD, "For 👨‍👩‍👧 and می‌خواهم, see https://host.example/references/rates.md."),
  "No front matter.",
])("leaves %j alone", async (text) => expect(await mend(text)).toEqual([]));

test("does not rewrite a file in another encoding", async () => {
  const text = Buffer.from(file("name: Café\ndescription: Adds."), "latin1");
  expect(await mend(text)).toMatchObject([{ refused: expect.stringContaining("UTF-8") }]);
});
