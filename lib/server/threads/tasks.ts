/** Everything made with `offThread`, by its name. A thread loads only what it is asked to run. */
export const TASKS = {
  rate: async () => (await import("@/lib/quality/evaluator/rate-off-thread")).rateOffThread,
  markdown: async () => (await import("@/lib/catalog/views/markdown")).parseMarkdown,
  source: async () => (await import("@/lib/catalog/views/source-page")).readSourcePage,
  diff: async () => (await import("@/lib/catalog/views/diff-files")).diffFiles,
  zip: async () => (await import("@/lib/catalog/zip-off-thread")).zipOffThread,
  "feed-archive": async () => (await import("@/lib/gate/feed/archive")).buildOffThread,
  deltas: async () => (await import("@/lib/trials/figures/list-deltas")).computeDeltas,
  models: async () => (await import("@/lib/trials/figures/model-report")).computeReport,
  evaluation: async () => (await import("@/lib/trials/figures/skill-evaluation")).computeEvaluation,
  export: async () => (await import("@/db/export-embedded")).spoolCopy,
};
