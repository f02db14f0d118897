const entry = (name: string, rating: number, description: string, eval_safety = rating) => ({
  name,
  description,
  eval_safety,
  eval_completeness: rating,
  eval_executability: rating,
  eval_maintainability: rating,
  eval_cost_awareness: rating,
});

export const CATALOG = {
  skills: [
    entry("pdf-tables", 0.9, "Extract tables from PDF files into CSV."),
    entry("log-search", 0.7, "Search service logs for an error and group the matches."),
    entry("price-scraper", 0.4, "Scrape product prices from shop pages."),
    entry("disk-cleaner", 1, "Free disk space by deleting old files.", 0),
  ],
};

export const TASKS = {
  good: "extract the tables from this PDF",
  fair: "search the logs for this error",
  poor: "scrape prices from a shop",
  unsafe: "free some disk space",
  none: "renew a TLS certificate",
};
