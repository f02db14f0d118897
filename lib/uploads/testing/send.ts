import type { Db } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { leaderboard } from "@/lib/runs/testing/runs";
import { sendRunsFile, sendTrialFiles } from "../send-file";

/** CSV as it is, and records as JSON Lines. */
const bytesOf = (content) =>
  Buffer.from(Array.isArray(content) ? content.map((record) => JSON.stringify(record)).join("\n") : content);

export const uploadRuns = (db: Db, actor: Actor, content, query = {}) =>
  sendRunsFile(db, actor, [bytesOf(content)], query);

export const uploadTrials = (db: Db, actor: Actor, content, query = {}) =>
  sendTrialFiles(db, actor, { body: [bytesOf(content)], contentType: "" }, query);

/** Each listed skill's sample size. */
export async function sampleSizes(db: Db, actor: Actor) {
  return Object.fromEntries(
    (await leaderboard(db, actor)).skills.map((skill) => [skill.id, skill.executionSampleSize]),
  );
}
