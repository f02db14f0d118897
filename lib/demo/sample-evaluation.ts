import { eq } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { evaluations } from "@/db/schema/evaluations";
import type { Actor } from "@/lib/accounts/actor";
import { NOTHING_SPENT } from "@/lib/evaluations/meter";
import { publish } from "@/lib/evaluations/server/publish";
import { databaseStore } from "@/lib/evaluations/server/records";
import { createEvaluation, planEvaluation } from "@/lib/evaluations/server/start";
import { SAMPLE_SETTINGS, SAMPLE_SKILL, sampleSteps } from "./sample-steps";

/** Planning only asks whether an endpoint is named. Nothing is called. */
const NAMED_ENDPOINT = { SKILLGAUGE_MODEL_URL: "sample", SKILLGAUGE_MODEL: "sample-large" };

/** One finished evaluation with invented steps. An untrusted author starts it, so it moves no rank. */
export async function seedSampleEvaluation(db: Db, admin: Actor): Promise<void> {
  const author: Actor = {
    ...admin,
    role: "author",
    label: "a sample author",
    personId: null,
    key: null,
    owners: ["sample-docs"],
  };
  const plan = await planEvaluation(db, author, { skill: SAMPLE_SKILL, ...SAMPLE_SETTINGS }, NAMED_ENDPOINT);
  const id = await createEvaluation(db, author, plan);
  const store = databaseStore(db, id);
  for (const step of sampleSteps()) await store.put(step);
  const spent = { ...NOTHING_SPENT, calls: 97, unpricedCalls: 97, tokens: 512_000 };
  await db
    .update(evaluations)
    .set({ status: "done", message: "A sample: its steps are invented, and nothing was run.", spent })
    .where(eq(evaluations.id, id));
  await publish(db, id, SAMPLE_SKILL);
}
