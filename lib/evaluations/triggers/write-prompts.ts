import { z } from "zod";
import { ask } from "../agents/models";
import { clip } from "../clip";
import { type Context, once } from "../context";
import { skillMention, wordsOf } from "../stages/overlap";
import type { Prompt } from "../step-schemas";
import { mainText } from "../subject";
import type { Installed } from "./library";
import { calledUpBy } from "./prompts";

const NEIGHBOURS = 15;
const MOST_SKILL_CHARS = 20_000;

const WRITE = `You write requests that test whether an agent picks a skill at the right times. The agent sees each installed skill's name and description, and one request.
- shouldLoad: requests for work that the skill's instructions would help with. Word them as people do: concrete, with their own circumstances, some terse and some rambling. Cover its rarer uses too. Never name the skill, and do not echo its description.
- nearMisses: requests that share its subject or its vocabulary and need something else, such as one of the neighbours or no skill at all. A request on an unrelated subject tests nothing.
Write as many of each as "wanted" says. The agent's folder is empty, so each request must make sense without opening a file.`;

const LABEL = `You decide whether an agent should load a skill for each numbered request. Go by what the skill's instructions do, not by shared words. Answer "yes" if they would help with the work asked for, "no" if they would not, and "unsure" if the request is too vague to say.`;

const requests = z.array(z.string().trim().min(1).max(4000));
const writtenSchema = z.object({ shouldLoad: requests.min(1), nearMisses: requests.min(1) });
const labelsSchema = z.object({
  labels: z.array(z.object({ request: z.int(), load: z.enum(["yes", "no", "unsure"]) })),
});

/** The skills whose descriptions share the most words with this one's. */
function neighboursOf(skill: Installed, library: Installed[]): { name: string; description: string }[] {
  const own = new Set(wordsOf(skill.description));
  const likeness = (description: string): number => {
    const words = new Set(wordsOf(description));
    return [...words].filter((word) => own.has(word)).length / Math.sqrt(words.size + 1);
  };
  return library
    .filter(({ name }) => name !== skill.name)
    .map(({ name, description }) => ({ name, description, likeness: likeness(description) }))
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, NEIGHBOURS)
    .map(({ name, description }) => ({ name, description: clip(description, 1024) }));
}

type Labelled = { prompt: string; loads: boolean };

async function write(context: Context, skill: Installed, library: Installed[], count: number): Promise<Labelled[]> {
  const wanted = { shouldLoad: Math.ceil(count / 2), nearMisses: Math.floor(count / 2) };
  const data = { skill: clip(mainText(skill), MOST_SKILL_CHARS), neighbours: neighboursOf(skill, library), wanted };
  const { shouldLoad, nearMisses } = await ask(context, context.settings.generator, writtenSchema, WRITE, data);
  const mention = skillMention(skill.name);
  return [
    ...shouldLoad.slice(0, wanted.shouldLoad).map((prompt) => ({ prompt, loads: true })),
    ...nearMisses.slice(0, wanted.nearMisses).map((prompt) => ({ prompt, loads: false })),
  ].filter(({ prompt }) => !mention.test(prompt));
}

async function label(context: Context, skill: Installed, queries: string[]): Promise<Labelled[]> {
  if (queries.length === 0) return [];
  const numbered = queries.map((text, index) => ({ request: index + 1, text }));
  const data = { skill: clip(mainText(skill), MOST_SKILL_CHARS), requests: numbered };
  const { labels } = await ask(context, context.settings.generator, labelsSchema, LABEL, data);
  return numbered.flatMap(({ request, text }) => {
    const { load = "unsure" } = labels.find((each) => each.request === request) ?? {};
    return load === "unsure" ? [] : [{ prompt: text, loads: load === "yes" }];
  });
}

/** One call that writes a skill's prompts, half of them near misses, or labels the real `queries` that matched it. */
export async function promptsFor(
  context: Context,
  skill: Installed,
  { library, count, queries }: { library: Installed[]; count: number; queries?: string[] },
): Promise<Prompt[]> {
  const own = { ...context, subject: { ...context.subject, digest: skill.digest } };
  const dependsOn = [context.settings.generator, queries ?? [count, library.map(({ name }) => name)]];
  const { prompts } = await once(own, { stage: "draftPrompts", name: skill.name, dependsOn }, async () => {
    const all = queries ? await label(context, skill, queries) : await write(context, skill, library, count);
    const sound = all.filter(
      ({ prompt, loads }, index) =>
        !calledUpBy(prompt, library) &&
        !all.some((other, at) => other.prompt === prompt && (at < index || other.loads !== loads)),
    );
    return {
      prompts: sound.map(({ prompt, loads }) => ({ prompt, expected: loads ? [skill.name] : [], about: skill.name })),
    };
  });
  return prompts;
}
