import { type ReactNode, useDeferredValue } from "react";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Scroller } from "@/components/ui/table";
import { formatNumber } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { Standing } from "@/lib/core/gate/profile";
import type { BatterySummary } from "@/lib/gate/battery/saved-batteries";
import { ServedCurve } from "./served-curve";
import type { Draft } from "./use-draft";

interface Props {
  name: string;
  draft: Draft;
  standing: Standing;
  batteries: BatterySummary[];
}

export function QueriesCard({ name, draft, standing, batteries }: Props): ReactNode {
  const { queries, queriesLost, profile } = draft.preview;
  const minQuality = useDeferredValue(draft.policy.minQuality);
  const source = batteries.length > 0 && (
    <select
      aria-label="Queries to replay"
      className="input min-h-7 w-auto max-w-48 py-0.5 text-xs"
      value={draft.battery ?? ""}
      onChange={(event) => draft.replay(event.target.value || undefined)}
    >
      <option value="">Past queries</option>
      {batteries.map((battery) => (
        <option key={battery.name} value={battery.name}>
          Battery: {battery.name}
        </option>
      ))}
    </select>
  );
  if (queries.total === 0) {
    return (
      <Card title="No queries to replay" actions={source}>
        <EmptyState
          title="This deployment has had no queries"
          command={`skillgauge retrieve "extract the tables from a PDF" --deployment ${name}`}
        >
          So no threshold can be suggested. Let agents ask, or{" "}
          <Link href={`/deployments/${name}/gaps#battery`}>save a battery</Link> of the tasks that you expect.
        </EmptyState>
      </Card>
    );
  }
  const searched = queries.total - queries.pending;
  const title = standing.callsLost
    ? `${plural(standing.callsLost, "call")} would lose ${standing.callsLost === 1 ? "its" : "their"} last skill`
    : "No query would lose its last skill";
  return (
    <Card
      flush
      title={
        queries.pending
          ? `Replaying: ${formatNumber(searched)} of ${formatNumber(queries.total)} queries so far`
          : title
      }
      hint={
        queries.pending ? (
          <progress aria-label="Replay" className="h-3 w-full" value={searched} max={queries.total} />
        ) : (
          `${plural(standing.calls, "call")}, ${formatNumber(queries.total)} distinct, replayed against this policy.`
        )
      }
      actions={source}
    >
      <div className="px-4 pb-2">
        <ServedCurve profile={profile} minQuality={minQuality} />
      </div>
      {queriesLost.length > 0 && (
        <Scroller label="Queries that would be lost" className="max-h-52 border-t">
          <ul aria-busy={draft.isStale} className="divide-y transition-opacity aria-busy:opacity-60">
            {queriesLost.map(({ query, count }) => (
              <li key={query} className="flex justify-between gap-3 px-4 py-1.5">
                <span className="line-clamp-2 wrap-anywhere">{query}</span>
                <span className="whitespace-nowrap text-xs leading-5 text-muted tabular-nums">
                  {plural(count, "call")}
                </span>
              </li>
            ))}
            {queries.lost > queriesLost.length && (
              <li className="px-4 py-1.5 text-xs text-muted">
                And {formatNumber(queries.lost - queriesLost.length)} more.
              </li>
            )}
          </ul>
        </Scroller>
      )}
    </Card>
  );
}
