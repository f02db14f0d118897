import pLimit from "p-limit";
import { type Db, memoryOf } from "@/db/connection";
import { readRevision } from "@/db/revisions";
import { today } from "@/lib/common/days";
import { scoreBoard } from "@/lib/runs/score-board";
import { EMPTY_INDEX } from "@/lib/search/search-index";
import { type Catalog, catchUp, type Scores } from "./catch-up";
import type { Snapshot } from "./snapshot";

const NOTHING: Catalog = { revision: -1, skills: [], index: EMPTY_INDEX, names: EMPTY_INDEX };

function memory(db: Db): { catalog: Catalog; scores: Scores; queue: ReturnType<typeof pLimit> } {
  return memoryOf(db, "ranking", () => ({ catalog: NOTHING, scores: {}, queue: pLimit(1) }));
}

/** Covers every change committed before the call, by whichever process. Pass the database, not a transaction. */
export async function currentCatalog(db: Db): Promise<Catalog> {
  const state = memory(db);
  const wanted = await readRevision(db, "skills");
  if (state.catalog.revision === wanted) return state.catalog;
  return state.queue(async () => {
    if (state.catalog.revision === wanted) return state.catalog;
    const revision = await readRevision(db, "skills");
    if (state.catalog.revision > wanted && state.catalog.revision <= revision) return state.catalog;
    // A revision that went back means that a backup was restored.
    const known = revision < state.catalog.revision ? NOTHING : state.catalog;
    state.catalog = await catchUp(db, known, revision, state.scores);
    return state.catalog;
  });
}

export async function currentSnapshot(db: Db): Promise<Snapshot> {
  const [{ skills, index }, board] = await Promise.all([currentCatalog(db), scoreBoard(db)]);
  memory(db).scores.board = board;
  return { skills, index, standInScore: board.median, scoresEdition: `${today()} ${board.revision}` };
}
