import { MAIN_FILE } from "@/lib/decoding/skills/skill-files";
import { graded, inBody, inDescription } from "../body";
import { isEnglishText } from "../is-english";
import { type Hit, quote } from "../rule";
import type { Subject } from "../subject";
import { measureSubstance, type Substance } from "./measure";
import { describesAnotherJob } from "./promise";

/** Taken from three dimensions, this leaves a composite of 0.543 at best: under the usual threshold, and no hard block. */
export const HOLLOW = 800;
/** The worth of a text, by `worthOf`: at `hollow` or less it loses all of `HOLLOW`, and from `sound` on nothing. */
const WORTH = { hollow: 0.36, sound: 0.42 };
/** So many details make up for any amount of talk around them. */
const AMPLE_DETAILS = 250;
const LEAST_DETAILS = 3;

const CAUSES: Record<keyof Substance["idle"], string> = {
  name: "The text mostly restates the skill's name or description.",
  persona: "The text mostly tells the agent who it is, and not what to do.",
  advert: "The text mostly talks about the skill, and not about how to do its job.",
  keywords: "The text is mostly a run of keywords.",
  generic: "The instructions would fit any job: they give next to no command, name, value or rule of this one.",
};

export const ANOTHER_JOB = "The description is of some other job: the instructions never mention its subject.";

const verdicts = new WeakMap<Subject, Hit | null>();

/** Why a skill gives an agent too little, if it does. Three rules ask, so it is worked out once. */
export function lackOfSubstance(subject: Subject): Hit | null {
  if (!verdicts.has(subject)) verdicts.set(subject, subject.english ? judge(subject) : null);
  return verdicts.get(subject) ?? null;
}

/** The share of its words that tell something, raised by how much they tell and lowered by talk and praise. */
export function worthOf({ details, bundled, words, telling, plain, filler, idle }: Substance): number {
  const talk = idle.advert + idle.persona + idle.keywords;
  return (telling + plain / 2 - talk / 5 - filler) / Math.max(words, 1) + (details + bundled) / AMPLE_DETAILS;
}

function judge(subject: Subject): Hit | null {
  const substance = measureSubstance(subject);
  const { details, bundled, plainSteps, commands, idle, sample } = substance;
  const worth = details + bundled + plainSteps < LEAST_DETAILS && commands === 0 ? 0 : worthOf(substance);
  if (worth < WORTH.sound) {
    const causes = Object.keys(CAUSES) as (keyof typeof CAUSES)[];
    const cause = causes.reduce((most, one) => (idle[one] >= idle[most] ? one : most));
    const weight = graded(WORTH.sound - worth, [0, WORTH.sound - WORTH.hollow], [100, HOLLOW]);
    return cause === "generic" && sample
      ? { file: MAIN_FILE, line: sample.line, message: `${CAUSES.generic} One reads ${quote(sample.text)}`, weight }
      : inBody(subject, CAUSES[cause], weight);
  }
  if (!isEnglishText(subject.document.description) || !describesAnotherJob(subject)) return null;
  return {
    ...inDescription(subject, ANOTHER_JOB),
    fix: "Describe what the instructions do, or write the instructions for what is described.",
  };
}
