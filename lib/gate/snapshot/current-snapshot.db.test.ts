import { expect, test } from "vitest";
import { testDatabase } from "@/db/testing/database";
import { today } from "@/lib/common/days";
import { aggregate } from "@/lib/runs/aggregation/aggregate";
import { scoreBoard } from "@/lib/runs/score-board";
import { importSample, logRuns } from "../testing/sample";
import { currentSnapshot } from "./current-snapshot";

const t = testDatabase();

test("visitors' filters and past days do not evict the board that retrieval needs", async () => {
  const board = await scoreBoard(t.db);
  for (let visitor = 1; visitor <= 12; visitor++) {
    await scoreBoard(t.db, today(), { model: `model-${visitor}` });
    await scoreBoard(t.db, today() - visitor);
  }
  expect(await scoreBoard(t.db)).toBe(board);
});

test("a snapshot keeps its scores while later ones move on", async () => {
  await importSample(t.db);
  const afterRuns = async (success: boolean) => {
    await logRuns(t.db, "acme/pdf-tables", 10, success);
    await aggregate(t.db);
    return currentSnapshot(t.db);
  };
  const results = ({ skills }) => {
    const { runs, passes, executionScore } = skills.find((skill) => skill?.id === "acme/pdf-tables");
    return { runs, passes, executionScore };
  };
  const first = await afterRuns(true);
  const before = results(first);
  const second = await afterRuns(false);
  expect([before, results(second)]).toMatchObject([
    { runs: 10, passes: 10 },
    { runs: 20, passes: 10 },
  ]);
  expect(results(first)).toEqual(before);
  expect(second.index).toBe(first.index);
  expect(await currentSnapshot(t.db)).toBe(second);
});
