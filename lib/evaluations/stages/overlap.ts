import { quote } from "@/lib/common/text";
import type { Task } from "@/lib/trials/task-record";

const segmenter = new Intl.Segmenter("en", { granularity: "word" });
const MOST_CHARS_READ = 200_000;
const COPIED_RUN = 30;

/** A task must say what it wants, so a goal criterion may echo it; only a long one, nearly word for word, is a leak. */
const LEAK = {
  instructionFollowing: { words: 4, share: 0.6 },
  goalCompletion: { words: 10, share: 0.9 },
};

export function wordsOf(text: string): string[] {
  // By line, since the segmenter slows down sharply on long strings.
  const lines =
    text
      .slice(0, MOST_CHARS_READ)
      .normalize("NFKC")
      .toLowerCase()
      .match(/.{1,2000}/g) ?? [];
  return lines.flatMap((line) =>
    [...segmenter.segment(line)].filter((part) => part.isWordLike).map((part) => part.segment),
  );
}

export function runsOf(words: string[], length: number): string[] {
  return words.slice(length - 1).map((_, start) => words.slice(start, start + length).join(" "));
}

/** Matches "the NAME skill" and the like. */
export function skillMention(name: string): RegExp {
  const spelled = name
    .split(/[-_\s]+/)
    .map((part) => part.replace(/[^\p{L}\p{N}]/gu, "."))
    .join("[-_ ]");
  return new RegExp(
    `(?<![\\p{L}\\p{N}])([\`"'*]*${spelled}[\`"'*]*\\s+skill|skill:?\\s+[\`"'*]*${spelled})(?![\\p{L}\\p{N}])`,
    "iu",
  );
}

/** What the solver's view of a task gives away, by text alone: its rubric, or the skill. */
export function leaksOf(task: Task, skill: { name: string; text: string }): string[] {
  const inputs = task.files.filter((file) => file.encoding === "utf8").map((file) => file.content ?? "");
  const seen = wordsOf([task.prompt, ...inputs].join("\n"));
  const triples = new Set(runsOf(seen, 3));
  const repeated = task.criteria.filter(({ rubric, name, description }) =>
    [name, description ?? ""].map(wordsOf).some((words) => {
      const own = runsOf(words, 3);
      const shared = own.filter((triple) => triples.has(triple)).length;
      return words.length >= LEAK[rubric].words && shared >= LEAK[rubric].share * own.length;
    }),
  );
  const passages = new Set(runsOf(wordsOf(skill.text), COPIED_RUN));
  return [
    ...repeated.map(({ name }) => `It leaks its rubric: its text repeats the criterion ${quote(name)}.`),
    ...(skillMention(skill.name).test(task.prompt) ? ["It names the skill, which the baseline must not hear of."] : []),
    ...(runsOf(seen, COPIED_RUN).some((run) => passages.has(run))
      ? ["It leaks the skill: it copies a passage of it."]
      : []),
  ];
}
