import type { Db } from "@/db/connection";
import { type Actor, SYSTEM } from "@/lib/accounts/actor";
import { testActor } from "@/lib/accounts/testing/actors";
import { importSkills } from "@/lib/catalog/importing/import-skills";
import { inFolder, toTree } from "@/lib/quality/testing/good-skill";
import { getEvaluation } from "../server/report";
import { runEvaluation } from "../server/run-evaluation";
import { createEvaluation, planEvaluation } from "../server/start";
import { scripted } from "./local";
import { type Overrides, SKILL_FILES } from "./script";

/** The sample skill in a database, a scripted model, and ways to start an evaluation and to be its worker. */
export async function serverSetup(db: Db, overrides?: Overrides, owner = "acme") {
  const model = await scripted(overrides);
  await importSkills(db, SYSTEM, { tree: toTree(inFolder("house-notes", SKILL_FILES)) }, { owner });
  const plan = (actor: Actor, input: object = {}) =>
    planEvaluation(db, actor, { skill: `${owner}/house-notes`, tasks: 1, ...input }, model.env);
  const start = async (actor: Actor, input?: object) => createEvaluation(db, actor, await plan(actor, input));
  const work = async (id: number, signal = new AbortController().signal) => {
    await runEvaluation(db, id, signal, model.env);
    return getEvaluation(db, SYSTEM, id);
  };
  return { ...model, plan, start, work, curator: await testActor(db, "curator") };
}
