import type { Db } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { listOf } from "@/lib/trials/intake/file-evidence";
import { ingestTrials } from "@/lib/trials/intake/ingest-trials";
import { seedSampleEvaluation } from "./sample-evaluation";
import { sampleTrials } from "./sample-trials";

export async function seedEvaluations(db: Db, admin: Actor): Promise<void> {
  await ingestTrials(db, admin, listOf(sampleTrials()));
  await seedSampleEvaluation(db, admin);
}
