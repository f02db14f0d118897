import type { Check } from "./check-schema";

/** Apart from the schema, so that a browser need not load that. */
export function describeCheck({ models }: Check): string[] {
  return models.map(
    ({ name, ok, error }) => `${name}: ${error ?? (ok ? "answers." : "not tried, since it runs on a worker.")}`,
  );
}
