import type { Db } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { importGood } from "@/lib/catalog/testing/catalog";
import { seedSampleEvaluation } from "@/lib/demo/sample-evaluation";
import { SAMPLE_SKILL } from "@/lib/demo/sample-steps";
import { decideProposal } from "@/lib/evaluations/server/decide-proposal";
import { keepTasksOf } from "@/lib/evaluations/server/review-suite";
import { runEvaluation } from "@/lib/evaluations/server/run-evaluation";
import { createEvaluation, planEvaluation } from "@/lib/evaluations/server/start";
import { IMPROVING } from "@/lib/evaluations/testing/improving";
import { BARE_PATH } from "@/lib/evaluations/testing/local";
import { chooser, DESCRIPTION, type Overrides, pipelineScript, SKILL_SECRET } from "@/lib/evaluations/testing/script";
import { AWKWARD } from "@/lib/maintenance/testing/sample";
import { startScriptedModel } from "@/lib/model/testing/scripted-model";
import { listOf } from "@/lib/trials/intake/file-evidence";
import { ingestTasks } from "@/lib/trials/intake/ingest-tasks";
import { setPrice } from "@/lib/trials/prices";
import { setDomain } from "@/lib/trials/set-domain";
import { SKILL } from "./names";

/** Runs one to its end, against a scripted model. */
async function evaluate(db: Db, admin: Actor, input: object, script: Overrides) {
  const model = await startScriptedModel(pipelineScript(script));
  try {
    const env = { ...model.env, PATH: BARE_PATH };
    const plan = await planEvaluation(db, admin, { skill: "sample/house-notes", ...input }, env);
    const id = await createEvaluation(db, admin, plan);
    await runEvaluation(db, id, new AbortController().signal, env);
    return id;
  } finally {
    await model.close();
  }
}

async function fillOtherKinds(db: Db, admin: Actor) {
  const extra = `End every note with the word ${SKILL_SECRET}.`;
  await importGood(db, { name: "house-notes", description: DESCRIPTION, extra }, { owner: "sample" });
  await evaluate(db, admin, { kind: "triggers" }, { solve: chooser });
  const id = await evaluate(db, admin, { kind: "improvement", tasks: 5, quorum: 1 }, IMPROVING);
  await decideProposal(db, admin, id, { decision: "accepted", reason: "Sample: a scripted model proved it." });
}

export async function fillEvaluations(db: Db, admin: Actor) {
  const [owner, name] = SAMPLE_SKILL.split("/");
  await importGood(db, { name }, { owner });
  await seedSampleEvaluation(db, admin);
  await keepTasksOf(db, admin, 1, SAMPLE_SKILL);
  await ingestTasks(db, admin, listOf([{ task: "sample-0", skills: [SKILL], prompt: AWKWARD }]));
  await setDomain(db, admin, SKILL, { domain: "finance" });
  await setPrice(db, admin, { model: "sample-model", inputUsd: 0.3, outputUsd: 1.5 });
  await fillOtherKinds(db, admin);
}
