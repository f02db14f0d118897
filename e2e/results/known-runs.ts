import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { scratchFolder } from "../support/server";
import { hasSharedData, sharedData } from "../support/shared-data";
import { SAMPLE_RUNS } from "./sample-runs";

/** Log files, each with its number of runs and the leaderboards that it must give, by day. */
export const KNOWN_RUNS = [
  {
    name: "sample",
    isPresent: true,
    open() {
      const file = path.join(scratchFolder(), "runs.jsonl");
      writeFileSync(file, SAMPLE_RUNS.jsonl);
      return { file, count: SAMPLE_RUNS.count, leaderboards: SAMPLE_RUNS.leaderboards };
    },
  },
  {
    name: "public",
    isPresent: hasSharedData,
    open: () => ({
      file: sharedData("runs/executions.jsonl"),
      count: 6655,
      leaderboards: JSON.parse(readFileSync(sharedData("runs/expected.json"), "utf8")).leaderboards,
    }),
  },
];
