import type { ReactNode } from "react";
import { SelectField, TextField } from "@/components/ui/field";
import { QueryForm } from "@/components/ui/query-form";
import { compareCodePoints } from "@/lib/common/text";
import { SOURCES } from "@/lib/runs/record";
import type { VolumeRow } from "@/lib/runs/volume";
import { MoreFilters } from "./more-filters";

const MODELS_OFFERED = 200;

const withCurrent = (choices: string[], current?: string): string[] =>
  [...new Set([...choices, current ?? ""])].filter(Boolean);

export function Filters({
  query,
  volume,
}: {
  query: Record<string, string>;
  volume: Pick<VolumeRow, "model" | "runs">[];
}): ReactNode {
  const busiest = withCurrent(volume.toSorted((a, b) => b.runs - a.runs).map((row) => row.model)).slice(
    0,
    MODELS_OFFERED,
  );
  const models = withCurrent(busiest, query.model).sort(compareCodePoints);
  const least = withCurrent(["1", "10", "100", "1000"], query.minRuns).map(
    (count) => [count, `${count} or more`] as const,
  );
  return (
    <QueryForm
      path="/"
      label="Search and filters"
      query={query}
      className="grid grid-cols-[1fr_auto] items-end gap-3 md:grid-cols-[2fr_1.3fr_1fr_1fr_1.1fr]"
    >
      <TextField
        label="Search"
        type="search"
        name="q"
        defaultValue={query.q}
        maxLength={500}
        placeholder="A task, topic or name"
      />
      <MoreFilters applied={[query.model, query.source, query.minRuns, query.asOf].filter(Boolean).length}>
        <SelectField label="Model" name="model" defaultValue={query.model} options={[["", "All models"], ...models]} />
        <SelectField
          label="Source"
          name="source"
          defaultValue={query.source}
          options={[["", "All sources"], ...SOURCES]}
        />
        <SelectField
          label="Runs"
          name="minRuns"
          defaultValue={query.minRuns}
          options={[["", "Any number"], ...least]}
        />
        <TextField
          label="As of (today if empty)"
          type="date"
          name="asOf"
          min="1970-01-01"
          max="9999-12-31"
          defaultValue={query.asOf}
        />
      </MoreFilters>
    </QueryForm>
  );
}
