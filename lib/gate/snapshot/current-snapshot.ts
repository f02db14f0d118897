import type { Db } from "@/db/connection";
import { revisionCache } from "@/db/revision-cache";
import { today } from "@/lib/common/days";
import { singleton } from "@/lib/common/singleton";
import { type ScoreBoard, scoreBoard } from "@/lib/runs/score-board";
import { type Catalog, catchUp } from "./catch-up";
import type { KnownSkill, Snapshot } from "./snapshot";

const catalogs = revisionCache<Catalog>("catalog", { topics: ["skills"] });
const latest = singleton("snapshots", () => new WeakMap<Catalog, { board: ScoreBoard; snapshot: Snapshot }>());

/** Covers every change committed before the call, by whichever process. Pass the database, not a transaction. */
export function currentCatalog(db: Db): Promise<Catalog> {
  return catalogs(db, { load: (known) => catchUp(db, known) });
}

function withResults(skill: KnownSkill | undefined, board: ScoreBoard): KnownSkill | undefined {
  if (!skill || board.runs(skill.key) === 0) return skill;
  // Field by field, since a spread takes several times as long and this runs for every skill.
  const { key, id, agentGenerated, hurts, versions } = skill;
  const { runs, passes } = board.totals(key);
  return { key, id, agentGenerated, hurts, versions, runs, passes, executionScore: board.score(key) };
}

/** The catalog joined to today's scores. New scores make a new snapshot, and leave one that is in use as it is. */
export async function currentSnapshot(db: Db): Promise<Snapshot> {
  const [catalog, board] = await Promise.all([currentCatalog(db), scoreBoard(db)]);
  const joined = latest.get(catalog);
  if (joined?.board === board) return joined.snapshot;
  const snapshot = {
    skills: catalog.skills.map((skill) => withResults(skill, board)),
    index: catalog.index,
    memos: catalog.memos,
    standInScore: board.median,
    scoresEdition: `${today()} ${board.revision}`,
  };
  latest.set(catalog, { board, snapshot });
  return snapshot;
}
