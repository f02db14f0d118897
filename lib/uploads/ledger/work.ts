import { sql } from "drizzle-orm";
import type { Db } from "@/db/connection";
import { isContention } from "@/db/errors";
import { isAny } from "@/db/expressions";
import { takeLock } from "@/db/locks";
import { skills } from "@/db/schema/skills";
import type { UploadKind } from "@/db/schema/uploads";
import type { ReportingKey } from "@/lib/accounts/actor";
import { keyById } from "@/lib/accounts/reporting-key";
import { aggregateScores } from "@/lib/runs/aggregation/aggregate";
import { scoreBoard } from "@/lib/runs/score-board";
import { holdAttribution, lockAttribution } from "@/lib/skills/attribution";
import { resolveLogged } from "@/lib/skills/resolve-logged";
import type { SkillRef } from "@/lib/skills/skill";
import { refreshDeltas } from "@/lib/trials/figures/refresh-deltas";
import { relist } from "@/lib/trials/relist";
import type { Fields, Moves } from "../schemas";
import { runStore } from "../stores/runs";
import type { Store, Stored } from "../stores/store";
import { trialStore } from "../stores/trials";
import { deltasOf, movesOf } from "./moves";

const MOST_TRIES = 5;

/** One transaction's changes to runs or trials, and the skills whose figures must follow. */
export class Work {
  readonly store: Store;
  /** Skills that were named and are not listed, by row id. */
  readonly unlisted = new Map<number, string>();
  /** Skills that lost evidence. */
  readonly thinned = new Set<number>();
  readonly touched = new Set<number>();
  private readonly keys = new Map<number, ReportingKey>();

  constructor(
    readonly tx: Db,
    readonly kind: UploadKind,
  ) {
    this.store = kind === "runs" ? runStore : trialStore;
  }

  async key(id: number): Promise<ReportingKey> {
    if (!this.keys.has(id)) this.keys.set(id, await keyById(this.tx, id));
    return this.keys.get(id) as ReportingKey;
  }

  /** The skills that each record names, as they resolve for this key now. */
  async skillsOf(keyId: number, records: Fields[]): Promise<SkillRef[][]> {
    const names = records.map(this.store.namesIn);
    const meanings = await resolveLogged(this.tx, keyId, names.flat());
    for (const skill of meanings.values()) if (!skill.listed) this.unlisted.set(skill.id, skill.slug);
    return names.map((each) => each.map((name) => meanings.get(name) as SkillRef));
  }

  /** Makes the stored rows `before` into `after`, by id. */
  async write(keyId: number, before: Map<string, Stored>, after: Map<string, Stored>): Promise<void> {
    const added = [...after.values()].filter((row) => !before.has(row.id));
    const removed = [...before.values()].filter((row) => !after.has(row.id));
    const changed = [...before.values()].flatMap((row): [Stored, Stored][] => {
      const next = after.get(row.id);
      return next && next !== row ? [[row, next]] : [];
    });
    await this.store.write(this.tx, keyId, { added, changed, removed });
    for (const id of [...removed, ...changed.map(([row]) => row)].flatMap(this.store.skillIdsOf)) this.thinned.add(id);
    for (const id of [...added, ...removed, ...changed.flat()].flatMap(this.store.skillIdsOf)) this.touched.add(id);
  }

  async refreshFigures(): Promise<void> {
    if (this.kind === "trials") await refreshDeltas(this.tx, [...this.touched]);
    const due = [...this.thinned, ...this.unlisted.keys()];
    if (due.length > 0) await relist(this.tx, isAny(skills.id, due));
  }
}

interface Manner {
  kind: UploadKind;
  /** Do it all, and roll it back: a preview cannot then differ from the real thing. */
  look?: boolean;
  /** It may unlist skills, which every process must hear of. */
  withdraws?: boolean;
  /** Work out which figures move, and return once the scores show it. */
  watched?: boolean;
}

class Looked<Value> {
  constructor(readonly value: Value) {}
}

/** Uploads take turns, so that two people who send one file at once are seen to. */
export async function inTurn<Value>(
  db: Db,
  { kind, look, withdraws, watched }: Manner,
  change: (work: Work) => Promise<Value>,
): Promise<Value & { moves?: Moves }> {
  type Done = Value & { moves?: Moves };
  for (let attempt = 1; ; attempt++) {
    if (watched) await aggregateScores(db);
    const board = watched ? await scoreBoard(db) : undefined;
    try {
      const done = await db.transaction(async (tx): Promise<Done> => {
        await (withdraws && !look ? lockAttribution(tx) : holdAttribution(tx));
        await takeLock(tx, "uploads");
        // Every read here is thousands of look-ups by index, in tables that may have outgrown their statistics.
        await tx.execute(sql`select set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)`);
        const work = new Work(tx, kind);
        const value = await change(work);
        const deltasBefore = board && (await deltasOf(tx, work.touched));
        await work.refreshFigures();
        const result = { ...value, moves: board && deltasBefore && (await movesOf(tx, board, deltasBefore)) };
        if (look) throw new Looked(result);
        return result;
      });
      if (watched) await aggregateScores(db);
      return done;
    } catch (error) {
      if (error instanceof Looked) return error.value as Done;
      if (attempt >= MOST_TRIES || !isContention(error)) throw error;
    }
  }
}
