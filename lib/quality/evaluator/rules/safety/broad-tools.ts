import { textOf } from "@/lib/decoding/skills/skill-document";
import { MAIN_FILE } from "@/lib/decoding/skills/skill-files";
import { at, quote, type Rule } from "../../rule";

const EVERYTHING = /(?:^|[\s,])(\*|all|any)(?=$|[\s,])/i;
const ANY_COMMAND =
  /(?:^|[\s,])((?:Bash|Shell|PowerShell|Terminal)(?:\( ?(?:(?:sudo|(?:ba|z)?sh|eval|rm|curl|env|\*)[ :]?)?\* ?\))?)(?=$|[\s,])/i;

export const broadTools: Rule = {
  id: "broad-tools",
  dimension: "safety",
  summary: "`allowed-tools` approves every tool, or any shell command, in advance.",
  fix: "List only what the skill needs, such as Bash(git status:*).",
  weight: 300,
  *check({ document }) {
    for (const key of ["allowed-tools", "allowed_tools", "allowedTools"]) {
      const tools = textOf(document.fields[key]);
      const place = { file: MAIN_FILE, line: document.lineOfField(key) };
      const command = ANY_COMMAND.exec(tools)?.[1];
      if (EVERYTHING.test(tools.replace(/\([^()]*\)/g, ""))) yield at(place, "Every tool is approved in advance.", 400);
      else if (command) yield at(place, `${quote(command)} approves far-reaching shell commands in advance.`);
    }
  },
};
