import type { Action, Work } from "../step-schemas";
import { skillMention } from "./overlap";

const SKILL_FOLDER = /(?:\/workspace\/|\.\/)?\.(?:claude|agents)\/skills(?:\/[^\s/"'`;&|)]+)?\/?/g;
const LISTED_FOLDER = /(?:^|[\s/])\.(?:claude|agents)[/:]?$/;
const ABOUT_SKILLS = /\bskills?\b|\bSKILL\.md/i;
const RUNS_A_PROGRAM = /\.(?:claude|agents)\/skills\/\S+\.(?:py|sh|[cm]?[jt]s|rb|pl)\b/;
const READS = /^(?:\S*sh -l?c ["']?)?(?:cat|head|tail|sed|less|ls|find|grep|rg|tree|wc)\b/;

const inFolder = (text: string): boolean => text.search(SKILL_FOLDER) >= 0 || LISTED_FOLDER.test(text);

/** A line of shell without the commands that only read the skill. What they printed goes too. */
function blindAction({ tool, input, output }: Action, tells: (text: string) => boolean): Action[] {
  if (tool === "Skill") return [];
  if (!inFolder(input)) {
    const lines = output.split("\n").filter((line) => !inFolder(line) && !tells(line));
    return [{ tool, input, output: lines.join("\n") }];
  }
  if (tool.toLowerCase() !== "bash") return [];
  const commands = input.split(/\s*(?:&&|;|\n)\s*/);
  const kept = commands.filter((command) =>
    inFolder(command) ? RUNS_A_PROGRAM.test(command) && !READS.test(command) : !command.includes("SKILL.md"),
  );
  if (kept.length === 0) return [];
  const blinded = kept.join("; ").replace(SKILL_FOLDER, "");
  return [{ tool, input: blinded, output: kept.length === commands.length ? output.replace(SKILL_FOLDER, "") : "" }];
}

/**
 * The work without what would tell a judge its condition. Every condition gets the same treatment, and nothing marks
 * a cut, since a mark would tell as much.
 */
export function blind(work: Work, { name, prompt }: { name: string; prompt: string }): Work {
  const mention = skillMention(name);
  const namesIt = (text: string): boolean => mention.test(text);
  // Where the task is itself about skills, the word alone tells nothing.
  const tells = (text: string): boolean => namesIt(text) || (!ABOUT_SKILLS.test(prompt) && ABOUT_SKILLS.test(text));
  const sentences = work.answer.split(/(?<=[.!?] |\n)/);
  return {
    answer: sentences
      .filter((sentence) => !tells(sentence) && !inFolder(sentence))
      .join("")
      .trim(),
    actions: work.actions.flatMap((action) => blindAction(action, namesIt)),
    files: work.files.map((file) => ({
      ...file,
      content: file.content?.replace(SKILL_FOLDER, "").replace(new RegExp(mention, "giu"), "guide") ?? null,
    })),
  };
}
