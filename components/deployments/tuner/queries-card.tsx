import { type ReactNode, useDeferredValue } from "react";
import { Card } from "@/components/ui/card";
import { type DataColumn, DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { formatNumber } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { Standing } from "@/lib/core/gate/profile";
import type { BatterySummary } from "@/lib/gate/battery/saved-batteries";
import type { CountedQuery } from "@/lib/gate/gaps/cluster-by-topic";
import type { AnswerChange } from "@/lib/gate/preview/answer-changes";
import { SkillLink } from "../skill-link";
import { ServedCurve } from "./served-curve";
import type { Draft } from "./use-draft";

interface Props {
  name: string;
  draft: Draft;
  standing: Standing;
  batteries: BatterySummary[];
}

const QUERY: DataColumn<CountedQuery> = {
  heading: "Query",
  value: ({ query }) => query,
  cell: ({ query }) => <span className="line-clamp-2 wrap-anywhere">{query}</span>,
};
const CALLS: DataColumn<CountedQuery> = {
  heading: "Calls",
  figure: true,
  value: ({ count }) => count,
  cell: ({ count }) => formatNumber(count),
};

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
        <div aria-busy={draft.isStale} className="border-t transition-opacity aria-busy:opacity-60">
          <DataTable
            compact
            label="Queries that would be lost"
            name="lost"
            rows={queriesLost}
            total={queries.lost}
            load={draft.pages("lost")}
            columns={[QUERY, CALLS]}
          />
        </div>
      )}
    </Card>
  );
}

export function AnswersCard({ draft }: { draft: Draft }): ReactNode {
  const { queries, answerChanges } = draft.preview;
  if (queries.changed === 0) return null;
  const side = (heading: string, key: "from" | "to"): DataColumn<AnswerChange> => ({
    heading,
    className: "min-w-56 align-top",
    value: (change) => change[key].join(" "),
    cell: (change) => (
      <ol>
        {change[key].map((id) => (
          <li key={id}>
            <SkillLink id={id} />
          </li>
        ))}
      </ol>
    ),
  });
  return (
    <Card flush title={`${plural(queries.changed, "query", "queries")} would get other skills, or another order`}>
      <div aria-busy={draft.isStale} className="transition-opacity aria-busy:opacity-60">
        <DataTable
          compact
          label="Queries with another answer"
          name="answers"
          rows={answerChanges}
          total={queries.changed}
          load={draft.pages("answers")}
          columns={[QUERY, side("Now", "from"), side("After Apply", "to"), CALLS]}
        />
      </div>
    </Card>
  );
}
