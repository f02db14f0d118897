import type { Db } from "@/db/connection";
import { SYSTEM } from "@/lib/accounts/actor";
import { testActor } from "@/lib/accounts/testing/actors";
import { importSkills } from "@/lib/catalog/importing/import-skills";
import { ingestBody } from "@/lib/runs/ingest";
import { CATALOG } from "./sample-catalog";

export { TASKS } from "./sample-catalog";

export function importSample(db: Db) {
  return importSkills(db, SYSTEM, { catalog: CATALOG }, { owner: "acme" });
}

export async function logRuns(db: Db, skill: string, count: number, success: boolean) {
  await ingestBody(
    db,
    await testActor(db, "reporter"),
    [Buffer.from(JSON.stringify(Array(count).fill({ skill, success })))],
    {},
  );
}
