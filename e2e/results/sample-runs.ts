/** Invented runs, few enough to score on paper. */
const run = (name: string, success: boolean | null, rest = {}) => ({
  skill: `sample/${name}`,
  success,
  at: "2025-02-10T12:00:00Z",
  ...rest,
});

const RUNS = [
  run("steady", true, { totalTokens: 100, rating: 5 }),
  run("steady", true, { totalTokens: 200, rating: 4 }),
  run("steady", true, { inputTokens: 250, outputTokens: 50 }),
  run("steady", false, { totalTokens: 400 }),
  run("steady", null, { totalTokens: 9999 }),
  // A moment either side of each end of the first window.
  run("edge", false, { totalTokens: 5000, at: "2024-12-31T23:59:59.999Z" }),
  run("edge", true, { totalTokens: 1000, rating: 5, at: "2025-01-01T00:00:00Z" }),
  run("edge", false, { totalTokens: 500, at: "2025-04-01T01:59:59.999+02:00" }),
  run("edge", true, { totalTokens: 600, rating: 3, at: "2025-04-01T00:00:00Z" }),
  ...[700, 800, 900, 2000].map((totalTokens) => run("costly", true, { totalTokens, rating: 1 })),
  ...["Beta", "alpha", "twice", "twice"].map((name) => run(name, true)),
  run("half", true, { rating: 2 }),
  run("gone", false, { at: "2025-01-01T12:00:00Z" }),
];

const row = (name: string, executionScore: number, executionSampleSize: number, ratingCount: number) => ({
  id: `sample/${name}`,
  executionScore,
  executionSampleSize,
  ratingCount,
});

// Each sum is 50 × success rate + 30 × (rating − 1) / 4 + 20 × (1 − tokens / P90). No data gives half the points.
const ON_BOTH_DAYS = [
  row("twice", 75, 2, 0), // 50 + 15 + 10. A tie goes by runs, then by lower-cased id.
  row("alpha", 75, 1, 0),
  row("Beta", 75, 1, 0),
  row("half", 68, 1, 1), // 50 + 7.5 + 10, and a half rounds up
];

export const SAMPLE_RUNS = {
  count: 19,
  jsonl: RUNS.map((one, index) => `${JSON.stringify({ id: `sample-${index}`, ...one })}\n`).join(""),
  leaderboards: {
    // The ninth of 100 200 300 400 500 700 800 900 1000 2000.
    "2025-03-31": {
      globalP90: 1000,
      skills: [
        row("steady", 79, 4, 2), // 37.5 + 26.25 + 20 × (1 − 250 / 1000) = 78.75
        ...ON_BOTH_DAYS,
        row("edge", 60, 2, 1), // 25 + 30 + 20 × (1 − 750 / 1000)
        row("costly", 50, 4, 4), // 50 + 0 + 0, since 1,100 tokens are over the P90
        row("gone", 25, 1, 0), // 0 + 15 + 10
      ],
    },
    // 1000 has left the window, and 600 has entered it.
    "2025-04-01": {
      globalP90: 900,
      skills: [
        row("steady", 78, 4, 2), // 37.5 + 26.25 + 20 × (1 − 250 / 900) = 78.19
        ...ON_BOTH_DAYS,
        row("costly", 50, 4, 4),
        row("edge", 48, 2, 1), // 25 + 15 + 20 × (1 − 550 / 900) = 47.78
      ],
    },
  },
};
