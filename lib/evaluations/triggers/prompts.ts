import { closest, distance } from "fastest-levenshtein";
import { z } from "zod";
import { AppError } from "@/lib/common/errors";
import { formatNumber } from "@/lib/common/format";
import { textSchema } from "@/lib/common/parse";
import { quote } from "@/lib/common/text";
import type { Prompt } from "../step-schemas";
import { skillCalled } from "./library";

export const MOST_PROMPTS = 1000;
export const DEFAULT_PROMPTS = 20;
export const MOST_WRITTEN = 100;

export const givenPromptSchema = z.object({
  prompt: textSchema(20_000),
  expected: z.array(textSchema(200), "must be a list of skills' names").max(50).nullish(),
  shouldTrigger: z
    .boolean()
    .nullish()
    .describe("In place of `expected`: whether `skill`, or the one under test, should load."),
  skill: textSchema(200).nullish(),
  line: z.int().optional().describe("Where its file has it, for messages."),
});
export type GivenPrompt = z.output<typeof givenPromptSchema>;

type Named = { name: string; called?: string };

const NO_SKILL = /^(none|null|n\/a|[-–—])$/i;

/** A client loads such a skill without asking its model, so no choice is made. */
export function calledUpBy(prompt: string, library: Named[]): Named | undefined {
  const typed = [...prompt.matchAll(/(?:^\/|(?<!\S)\$)([\w-]+(?::[\w-]+)?)(?![\w/])/g)].map(
    ([, name]) => name as string,
  );
  return library.find(({ name, called = name }) => typed.includes(name) || typed.includes(called));
}

function labelled(given: GivenPrompt, tested: Named[], library: Named[], refuse: (why: string) => never): Prompt {
  const { prompt, expected, shouldTrigger, skill } = given;
  const nameOf = (written: string): string => {
    const found = skillCalled(library, written);
    if (found) return found.name;
    const near = closest(
      written,
      library.map(({ name }) => name),
    );
    const hint = distance(written, near) <= 3 ? `Did you mean ${quote(near)}?` : "Install it too, or expect nothing.";
    return refuse(`${quote(written)} is not among the installed skills. ${hint}`);
  };
  if (/^(```|~~~)\w*$/.test(prompt)) refuse("it is a code fence, not a prompt. Remove it.");
  const typed = calledUpBy(prompt, library);
  if (typed) refuse(`it calls ${typed.name} up by name, which leaves the agent no choice to make.`);
  if (shouldTrigger == null) {
    const names = expected ?? (skill ? [skill] : refuse("it needs `expected`, a list of skills, or `should_trigger`."));
    const meant = names.filter((name) => skillCalled(library, name) || !NO_SKILL.test(name));
    return { prompt, expected: [...new Set(meant.map(nameOf))] };
  }
  if (expected?.length) refuse("it has both `expected` and `should_trigger`. Give one.");
  const [only] = tested;
  if (!skill && tested.length > 1)
    refuse("`should_trigger` does not say which skill it means. Test one skill, with the others as its library.");
  const about = nameOf(skill ?? only?.name ?? "");
  return { prompt, expected: shouldTrigger ? [about] : [], about };
}

/** Gives each prompt's skills their installed names, and refuses a label that could not be scored. */
export function checkPrompts(given: GivenPrompt[], tested: Named[], library: Named[], source = "prompts"): Prompt[] {
  if (given.length === 0) throw new AppError("invalid", `${source} holds no prompt.`);
  if (given.length > MOST_PROMPTS)
    throw new AppError(
      "too_large",
      `${source} holds ${formatNumber(given.length)} prompts; a test takes ${formatNumber(MOST_PROMPTS)} at most.`,
    );
  const seen = new Map<string, { place: string; prompt: Prompt }>();
  for (const [index, each] of given.entries()) {
    const isOwnLine = each.line && given[index - 1]?.line !== each.line && given[index + 1]?.line !== each.line;
    const place = isOwnLine ? `line ${each.line}` : `prompt ${index + 1}`;
    const refuse = (why: string): never => {
      throw new AppError("invalid", `${source}, ${place}: ${why}`);
    };
    const prompt = labelled(each, tested, library, refuse);
    const key = JSON.stringify([prompt.prompt, prompt.about]);
    const twin = seen.get(key);
    if (!twin) seen.set(key, { place, prompt });
    else if (twin.prompt.expected.toSorted().join() !== prompt.expected.toSorted().join())
      refuse(`it repeats ${twin.place} with another label.`);
  }
  return [...seen.values()].map(({ prompt }) => prompt);
}

/** A line that `readPrompts` reads back with the same meaning. */
export function promptLine({ prompt, expected, about }: Prompt): string {
  const label = about ? { skill: about, should_trigger: expected.length > 0 } : { expected };
  return `${JSON.stringify({ prompt, ...label })}\n`;
}
