import type { ReactNode } from "react";
import type { z } from "zod";
import { Link } from "./link";
import { Notice } from "./notice";
import { pageWords } from "./page-words";

const NAMES: Record<string, string> = {
  q: "Search",
  actor: "Who",
  minRuns: "Runs",
  offset: "Page",
  limit: "Page size",
};

/** A query that cannot be read is an error, never an empty list. */
export function BadAddress({ error, path }: { error: z.ZodError; path: string }): ReactNode {
  const [issue] = error.issues;
  const field = issue?.path.join(".") ?? "";
  return (
    <Notice tone="fail" title="This address has a value that cannot be read">
      {pageWords(`${field}: ${issue?.message}`, field, NAMES[field])}. <Link href={path}>Start again without it</Link>.
    </Notice>
  );
}
