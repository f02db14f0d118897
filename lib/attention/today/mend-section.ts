import type { Db } from "@/db/connection";
import { WINDOW_DAYS } from "@/lib/common/days";
import { formatNumber, formatPercent } from "@/lib/common/format";
import { skillPath } from "@/lib/common/skill-id";
import { plural } from "@/lib/common/text";
import { clusterByTopic } from "@/lib/gate/gaps/cluster-by-topic";
import { directory } from "@/lib/leaderboard/directory";
import { failureReasons, RUNS_SEARCHED } from "@/lib/runs/failure-reasons";
import { scoreBoard } from "@/lib/runs/score-board";
import { slugsOf } from "@/lib/skills/slugs";
import type { Section } from "./section";

const REASONS_SHOWN = 3;
/** Stricter than for queries: unlike reasons often share one word, such as "error". */
const SIMILAR = 0.55;

interface Failing {
  id: number;
  runs: number;
  failed: number;
}

/** The reasons of failed runs, grouped by their words. Each group is shown by its commonest. */
async function groupedReasons(db: Db, { id, runs }: Failing): Promise<string[]> {
  const reasons = await failureReasons(db, id);
  const among = runs > RUNS_SEARCHED ? ` among the latest ${RUNS_SEARCHED} runs` : "";
  const groups = clusterByTopic(
    reasons.map(({ reason, count }) => ({ query: reason, count })),
    SIMILAR,
  );
  if (groups.length === 0) return [`No failed run${among} gives a reason.`];
  return groups.slice(0, REASONS_SHOWN).map(({ count, queries }) => {
    const words = queries.length > 1 ? "a reason like" : "the reason";
    return `${formatNumber(count)}${among} gave ${words} “${queries[0]?.query}”`;
  });
}

export const mendSection: Section<Failing> = {
  async items(db) {
    const [entries, board] = await Promise.all([directory(db), scoreBoard(db)]);
    const failing: Failing[] = [];
    for (const { id } of entries) {
      if (board.runs(id) === 0) continue;
      const { runs, passes } = board.totals(id);
      if (passes < runs) failing.push({ id, runs, failed: runs - passes });
    }
    return failing.sort((a, b) => b.failed - a.failed);
  },
  idOf: ({ id }) => `mend ${id}`,
  skillsOf: ({ id }) => [id],
  async describe(db, _, items) {
    const slugOf = await slugsOf(
      db,
      items.map(({ id }) => id),
    );
    return Promise.all(
      items.map(async (item) => ({
        title: slugOf(item.id),
        path: skillPath(slugOf(item.id)),
        evidence: [
          `${formatNumber(item.failed)} of ${plural(item.runs, "run")} failed in ${WINDOW_DAYS} days (${formatPercent(item.failed / item.runs)}).`,
          ...(await groupedReasons(db, item)),
        ],
        action: { label: "See its findings", path: `${skillPath(slugOf(item.id))}?tab=quality` },
      })),
    );
  },
  returnsAfterDays: 30,
};
