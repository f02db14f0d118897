export interface SampleSkill {
  slug: string;
  description: string;
  /** 0 to 1: how well it is written, and so roughly how it rates. */
  craft: number;
  /** The chance that a run succeeds. */
  successRate: number;
  runsPerDay: number;
  /** The skill whose instructions it took. */
  copyOf?: string;
  /** A section that a later version adds. */
  added?: string;
}

const skill = (
  slug: string,
  craft: number,
  successRate: number,
  runsPerDay: number,
  description: string,
): SampleSkill => ({
  slug: `sample-${slug}`,
  description,
  craft,
  successRate,
  runsPerDay,
});

/** Invented skills. Every owner starts with `sample-`, so that the label travels with an export. */
export const SAMPLE_SKILLS: SampleSkill[] = [
  skill("docs/pdf-tables", 0.95, 0.93, 6, "Extract tables from PDF files into CSV, keeping merged cells and headers."),
  skill("community/pdf-table-grabber", 0.55, 0.88, 0.5, "Pull tables out of scanned PDF pages with OCR."),
  skill(
    "docs/spreadsheet-cleanup",
    0.9,
    0.86,
    3,
    "Clean a messy spreadsheet: fix types, trim headers and remove duplicate rows.",
  ),
  skill("docs/slide-outline", 0.75, 0.78, 1.2, "Turn a report into an outline for a slide deck."),
  skill("docs/release-notes", 0.85, 0.95, 2, "Write release notes and a changelog from merged pull requests."),
  skill("docs/contract-summary", 0.7, 0.72, 0.03, "Summarise a contract's obligations, dates and penalties."),
  skill("data/sql-explain", 0.95, 0.9, 4, "Read a slow SQL query's plan and propose an index or a rewrite."),
  skill("data/schema-migration", 0.8, 0.76, 2.2, "Plan a database schema migration that needs no downtime."),
  skill("data/chart-picker", 0.65, 0.81, 1, "Choose and draw a fitting chart for a data set."),
  skill("data/csv-profiler", 0.85, 0.91, 1.6, "Profile a CSV file: column types, missing values and outliers."),
  skill("data/forecast-baseline", 0.5, 0.58, 0.6, "Fit a seasonal baseline forecast to a time series of sales."),
  skill(
    "platform/incident-triage",
    0.9,
    0.84,
    3.4,
    "Triage a production incident from alerts, logs and recent deploys.",
  ),
  skill(
    "platform/rollback-release",
    1,
    0.97,
    1.4,
    "Roll back a bad release safely and confirm that errors have stopped.",
  ),
  skill("platform/dockerfile-slim", 0.7, 0.8, 1.5, "Shrink a Docker image with build stages and layer caching."),
  skill("platform/terraform-review", 0.95, 0.42, 1.3, "Review a Terraform plan for destructive or costly changes."),
  skill("platform/log-search", 0.6, 0.74, 2.4, "Search service logs for an error and group the matches by cause."),
  skill("security/secret-scan", 0.9, 0.92, 2, "Find leaked secrets and tokens in a repository's history."),
  skill(
    "security/dependency-audit",
    0.8,
    0.85,
    1.8,
    "Audit dependencies for known vulnerabilities and plan the upgrades.",
  ),
  skill("security/threat-model", 0.65, 0.7, 0.4, "Draft a threat model for a new service or feature."),
  skill("web/accessibility-check", 0.85, 0.88, 2.1, "Check a web page for accessibility faults and mend them."),
  skill("web/flaky-test-hunt", 0.75, 0.63, 2.6, "Find why a browser test is flaky and make it stable."),
  skill("web/api-client", 0.6, 0.79, 1.1, "Generate a typed API client from an OpenAPI document."),
  skill("web/code-review", 0.8, 0.87, 5, "Review a pull request for bugs, missing tests and unclear names."),
  skill("web/translate-ui", 0.45, 0.67, 0.7, "Translate interface strings and keep their placeholders intact."),
  skill("community/price-scraper", 0.15, 0.38, 0.9, "Scrape product prices from shop pages into a table."),
  skill("community/disk-cleaner", 0, 0.55, 0.3, "Free disk space on a server by deleting caches and old files."),
  skill("community/meeting-minutes", 0.35, 0.83, 0.8, "Write meeting minutes and action items from a transcript."),
  skill("community/seo-keywords", 0.25, 0.52, 0.5, "Suggest search keywords and titles for a blog post."),
  skill("agent/retry-wrapper", 0.7, 1, 0.04, "Wrap unreliable network calls in retries with backoff."),
  skill("agent/commit-messages", 0.8, 0.9, 0, "Write a commit message from the staged changes."),
  {
    ...skill("community/query-doctor", 0.85, 0.8, 0, "Say why a SQL query is slow and how to speed it up."),
    copyOf: "sample-data/sql-explain",
  },
  skill("community/notes-for-a-release", 0.7, 0.8, 0, "Write release notes from merged pull requests and commits."),
];

export const SAMPLE_MODELS = ["sample-large", "sample-medium", "sample-small"] as const;
