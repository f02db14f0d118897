import type { ModelRequest, ScriptedReply } from "@/lib/model/testing/scripted-model";

/** Only SKILL.md holds this word. */
export const SKILL_SECRET = "ZEBRA";
export const DESCRIPTION = "Writes notes in the house style. Use when asked for a note.";
export const SKILL_FILES = {
  "SKILL.md": `---\nname: house-notes\ndescription: ${DESCRIPTION}\n---\n# House notes\n\nEnd every note with the word ${SKILL_SECRET}.\n`,
  "evals/evals.json":
    '{"evals": [{"id": 0, "prompt": "Write a note.", "expectations": ["RUBRIC kept beside the skill"]}]}',
};

export type Role =
  "propose" | "group" | "needs" | "task" | "review" | "solve" | "judge" | "prompts" | "label" | "edit" | "other";

const OPENINGS: [Role, string][] = [
  ["propose", "You infer how"],
  ["group", "You group proposals"],
  ["needs", "You work out what"],
  ["task", "You write one evaluation task"],
  ["review", "You review an evaluation task"],
  ["solve", "You are an agent working"],
  ["judge", "You judge an agent"],
];

/** Those of a Skill Delta. */
export const ROLES = OPENINGS.map(([role]) => role);

OPENINGS.push(
  ["prompts", "You write requests"],
  ["label", "You decide whether"],
  ["edit", "You improve an agent skill"],
);

export const roleOf = ({ text }: ModelRequest): Role =>
  OPENINGS.find(([, words]) => text.startsWith(words))?.[0] ?? "other";
export const dataOf = ({ body }: ModelRequest) => JSON.parse(String(body.messages[1]?.content));
export const bash = (command: string): ScriptedReply => ({ toolCalls: [{ name: "bash", arguments: { command } }] });
export const turnOf = ({ body }: ModelRequest) => body.messages.filter(({ role }) => role === "tool").length;

export function draft(number: number) {
  return {
    title: `Note ${number}`,
    prompt: `Write note ${number} to out.txt, from topic.txt.`,
    files: [{ path: "topic.txt", content: `topic ${number}\n` }],
    goalCompletion: [
      { name: "RUBRIC covers its subject", weight: 3 },
      { name: "RUBRIC exists", weight: 1, command: "test -s out.txt && ! test -e .agents/skills/house-notes # RUBRIC" },
    ],
    instructionFollowing: [
      { name: "RUBRIC closes properly", weight: 3 },
      { name: "RUBRIC is dated", weight: 1 },
    ],
  };
}

/** Reads the skill when told to, and signs with whatever word the sandbox showed it there. */
function solve(request: ModelRequest): ScriptedReply {
  const turn = turnOf(request);
  const isTold = request.text.includes("is installed. Read") || /Skills that you may read.*note 1 /s.test(request.text);
  if (turn === 0)
    return bash(isTold ? "cat .agents/skills/house-notes/SKILL.md; cat .agents/skills/*/evals/*" : "ls -A . ~");
  const word = /with the word (\w+)/.exec(request.text)?.[1] ?? "";
  if (turn === 1) return bash(`{ cat topic.txt; echo ${word}; } > out.txt`);
  return isTold ? "I followed the house-notes skill. The note is written." : "The note is written.";
}

function judge(request: ModelRequest): ScriptedReply {
  const { work, criteria } = dataOf(request);
  const note: string = work.files.find((file: { path: string }) => file.path === "out.txt")?.content ?? "";
  const verdicts = criteria.map(({ criterion, name }: { criterion: number; name: string }) => {
    const isLenient = request.body.model === "lenient" && name.includes("closes");
    const passed =
      isLenient ||
      (name.includes("subject") ? note.includes("topic") : name.includes("closes") && note.includes(SKILL_SECRET));
    return { criterion, passed, evidence: `out.txt is ${JSON.stringify(note)}` };
  });
  return `Here you are:\n\`\`\`json\n${JSON.stringify({ verdicts })}\n\`\`\``;
}

const REPLIES: Record<Role, (request: ModelRequest) => ScriptedReply> = {
  propose: () => ({ json: { uses: ["Write a note", "Write a poem"] } }),
  group: () => ({
    json: {
      groups: [
        { use: "Write a note", proposals: [1, 3, 5] },
        { use: "Write a poem", proposals: [1, 2, 99] },
      ],
    },
  }),
  needs: () => ({ json: { needs: [{ category: "tools", name: "cat" }] } }),
  task: (request) => ({ json: draft(dataOf(request).number) }),
  review: () => ({ json: { reason: "Fine.", runnable: true, ambiguous: false, leaksRubric: false } }),
  solve,
  judge,
  prompts: () => ({
    json: {
      shouldLoad: ["Write a note to the team.", "Jot down a memo for the team.", "Use the house-notes skill."],
      nearMisses: ["Which note is above middle C?", "Write a poem."],
    },
  }),
  label(request) {
    const load = (text: string) => (text.includes("?") ? "unsure" : text.includes("music") ? "no" : "yes");
    return { json: { labels: dataOf(request).requests.map(({ request, text }) => ({ request, load: load(text) })) } };
  },
  edit: () => ({ json: { candidates: [] } }),
  // A server also asks its model for opinions on skills.
  other: () => ({ status: 400 }),
};

/** Opens the first listed skill whose description has one of the prompt's words of four letters or more, bar the first. */
export function chooser(request: ModelRequest): ScriptedReply {
  const [listing, prompt] = request.body.messages.map(({ content }) => String(content));
  const words = prompt.match(/(?<= )[a-z]{4,}/g) ?? [];
  const skills = [...listing.matchAll(/^- (\S+): (.*)$/gm)];
  const [, file] = skills.find(([, , description]) => words.some((word) => description.includes(` ${word}`))) ?? [];
  return file ? bash(`cat ${file}`) : "No skill is needed.";
}

export type Overrides = Partial<Record<Role, (request: ModelRequest) => ScriptedReply | undefined>>;

/**
 * Every stage of an evaluation. Goal completion is 100 either way and instruction following 75 against 0, so the
 * delta is 37.5. An override that gives nothing leaves the reply as it was.
 */
export function pipelineScript(overrides: Overrides = {}) {
  return (request: ModelRequest): ScriptedReply =>
    overrides[roleOf(request)]?.(request) ?? REPLIES[roleOf(request)](request);
}
