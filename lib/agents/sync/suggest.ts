import { findServer } from "@/lib/client/client";
import { maskSecrets } from "@/lib/common/mask-secrets";
import { fields, parsed, text } from "@/lib/runs/transcripts/event";
import { patienceMs } from "../machine/patience";
import { quickRequest } from "./quick-check";
import type { Follower, SyncState } from "./state";

const PATIENCE_MS = patienceMs(500);
const LONGEST_SENT = 2000;
const FEWEST_WORDS = 5;
const FEWEST_WORDS_AFTER_ASSENT = 12;
const ASSENT =
  /^(y(es|eah|ep)|no(pe)?|ok(ay)?|sure|thanks?|thank you|please (go|do|continue)|go (on|ahead)|continue|carry on|proceed|do (it|that)|try again|looks good|sounds good|great|perfect)\b/i;
/** Scripts that put no spaces between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{1,2}/gu;

/** Whether a prompt states a task, and does not only answer the agent or give it a command. */
export function isSubstantial(prompt: string): boolean {
  const words = prompt.replace(UNSPACED, " w ").match(/[\p{L}\p{N}]\S*/gu)?.length ?? 0;
  return !/^\s*[/!<]/.test(prompt) && words >= (ASSENT.test(prompt.trim()) ? FEWEST_WORDS_AFTER_ASSENT : FEWEST_WORDS);
}

/** What to tell the model of the skill that best fits a prompt, if the server says so at once. */
export async function suggestionFor(
  prompt: string,
  { deployment, machine }: Follower,
  { assignment, installed }: SyncState,
): Promise<string | undefined> {
  if (!assignment?.suggestions || !isSubstantial(prompt)) return undefined;
  // Masked before it is cut, or half a secret would no longer look like one.
  const json = {
    deployment,
    machine,
    task: maskSecrets(prompt.slice(0, 50 * LONGEST_SENT))
      .slice(0, LONGEST_SENT)
      .toWellFormed(),
  };
  const reply = await quickRequest(await findServer("reporter"), "/retrieve", PATIENCE_MS, { json }).catch(
    () => undefined,
  );
  const id = text(fields([fields(parsed(reply?.body)).skills].flat()[0]).id);
  if (!id) return undefined;
  const name = assignment.skills.find((skill) => skill.id === id && Object.hasOwn(installed, skill.name))?.name;
  const how = name
    ? `the installed skill ${JSON.stringify(name)}`
    : `the skill ${JSON.stringify(id)}, which the skillgauge tool use_skill loads,`;
  return `Skillgauge: ${how} may fit this task. Use it only if it does.`;
}
