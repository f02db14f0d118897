import { existsSync } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Db } from "@/db/connection";
import { lockFolder } from "@/db/folder-lock";
import type { Actor } from "@/lib/accounts/actor";
import { formatDay, today } from "@/lib/common/days";
import { packageRoot } from "@/lib/common/settings/paths";
import { refreshOverlaps } from "@/lib/overlaps/refresh";
import { aggregate } from "@/lib/runs/aggregation/aggregate";
import { seedCatalog } from "./catalog";
import { seedEvaluations } from "./evaluations";
import { seedMachines } from "./machines";
import { seedPeople } from "./people";
import { seedRanking } from "./ranking";
import { seedRollouts } from "./rollouts";
import { seedRuns } from "./runs";
import { seedTrouble } from "./trouble";
import { seedUploads } from "./uploads";

const MARKER = "generated";

/** The sample is made for one day and one build. */
async function edition(): Promise<string> {
  const build = await readFile(path.join(packageRoot(), ".next", "BUILD_ID"), "utf8").catch(() => Date.now());
  return `${formatDay(today())} ${build}`;
}

export async function discardStaleDemo(folder: string): Promise<void> {
  if (!existsSync(folder)) return;
  const unlock = await lockFolder(folder);
  if ((await readFile(path.join(folder, MARKER), "utf8").catch(() => "")) !== (await edition())) {
    for (const name of [MARKER, "database"]) await rm(path.join(folder, name), { recursive: true, force: true });
  }
  await unlock();
}

/** Fills the demo's database through the same operations that users call. */
export async function seedDemo(db: Db, admin: Actor, folder: string): Promise<void> {
  if (existsSync(path.join(folder, MARKER))) return;
  await seedPeople(db, admin);
  await seedCatalog(db, admin);
  await seedRuns(db, admin);
  await seedUploads(db, admin);
  await aggregate(db);
  await seedEvaluations(db, admin);
  await seedRanking(db, admin);
  await seedRollouts(db, admin);
  await seedMachines(db, admin);
  await aggregate(db);
  await refreshOverlaps(db);
  await seedTrouble(db, admin);
  await writeFile(path.join(folder, MARKER), await edition());
}
