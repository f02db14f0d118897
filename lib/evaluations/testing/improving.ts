import type { ModelRequest, ScriptedReply } from "@/lib/model/testing/scripted-model";
import { bash, dataOf, type Overrides, turnOf } from "./script";

/** What the sample skill lacks. */
export const MISSING_INSTRUCTION = "Open each note with the date.";

/** Each task, and each rubric, has a word that no other has. */
function draftOf(number: number) {
  return {
    title: `Note ${number}`,
    prompt: `Tell the whole team about subject${number} in a few lines.`,
    goalCompletion: [{ name: "Covers its subject", weight: 1 }],
    instructionFollowing: [
      { name: "Closes properly", weight: 1 },
      { name: `Says on which day it was written, as rule${number} demands`, weight: 3 },
    ],
  };
}

/** Reads the skill, and dates the note only if that says to date them all, or this one. */
function solve(request: ModelRequest): ScriptedReply {
  const isTold = request.text.includes("is installed. Read");
  if (isTold && turnOf(request) === 0) return bash("cat .agents/skills/*/SKILL.md");
  const [subject] = /subject\d+/.exec(request.text) ?? [];
  const isDated = request.text.includes("each note with the date") || request.text.includes(`Date ${subject}.`);
  return `${isDated ? "MONDAY: " : ""}${subject} ${/with the word (\w+)/.exec(request.text)?.[1] ?? ""}`;
}

function judge(request: ModelRequest): ScriptedReply {
  const { work, criteria } = dataOf(request);
  const marks = { Covers: "subject", Closes: "ZEBRA", Says: "MONDAY" };
  const verdicts = criteria.map(({ criterion, name }) => ({
    criterion,
    passed: work.answer.includes(marks[name.split(" ")[0]]),
    evidence: `It wrote: ${work.answer}`,
  }));
  return { json: { verdicts } };
}

/** Candidates that each add one text, and answer the first piece of evidence. */
export const adding = (...texts: string[]): ScriptedReply => ({
  json: {
    candidates: texts.map((replace) => ({
      summary: `Adds: ${replace}`,
      answers: ["E1"],
      edits: [{ find: "", replace }],
    })),
  },
});

/** Three edits that do nothing, and three others for the second round, where a repeat would not be run. */
export const idleEdits = (request: ModelRequest): ScriptedReply =>
  adding(
    ...["brief", "kind", "clear"].map((word) => `${dataOf(request).rejected.length > 0 ? "Stay" : "Be"} ${word}.`),
  );

/** Notes score 62.5, and 100 once the skill says to date them. The proposer sees that only if the evidence shows it. */
export const IMPROVING: Overrides = {
  task: (request) => ({ json: draftOf(dataOf(request).number) }),
  solve,
  judge,
  edit: (request) =>
    dataOf(request).evidence[0].summary.includes("on which day") ? adding("Be brief.", MISSING_INSTRUCTION) : adding(),
};
