import type { Metadata } from "next";
import type { ReactNode } from "react";
import { mergeAction, remapAction, renameAction, retireAction } from "@/app/_actions/names";
import { queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { HousekeepingForms, MERGE_WARNING } from "@/components/curation/housekeeping-forms";
import { ActionForm } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Pager } from "@/components/ui/pager";
import { Table } from "@/components/ui/table";
import { formatNumber } from "@/lib/common/format";
import { rowIdSchema } from "@/lib/common/parse";
import { skillPath } from "@/lib/common/skill-id";
import {
  doubtfulMeanings,
  type LoggedMeaning,
  NAMES_PER_PAGE,
  type UnmatchedName,
  unmatchedNames,
} from "@/lib/curation/unmatched-names";

export const metadata: Metadata = { title: "Names" };

const SMALL = "button button-small";

function Matches({ name }: { name: UnmatchedName }): ReactNode {
  if (name.matches.length === 0) return <span className="text-muted">None: import its files</span>;
  return (
    <div className="flex flex-wrap gap-2">
      {name.matches.map((into) => (
        <ActionForm
          key={into}
          action={mergeAction}
          hidden={{ from: name.id, into }}
          submit={`Merge into ${into}`}
          buttonClass={SMALL}
          confirm={MERGE_WARNING}
        />
      ))}
    </div>
  );
}

function Alternatives({ meaning: { keyId, name, alternatives } }: { meaning: LoggedMeaning }): ReactNode {
  return (
    <div className="flex flex-wrap gap-2">
      {alternatives.map((into) => (
        <ActionForm
          key={into}
          action={remapAction}
          hidden={{ key: keyId, name, into }}
          submit={into}
          buttonClass={SMALL}
        />
      ))}
    </div>
  );
}

export default async function NamesPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { db, actor } = await viewer("curate");
  const query = await queryOf(searchParams);
  const offset = rowIdSchema.catch(0).parse(query.offset);
  const [{ total, names }, meanings] = await Promise.all([
    unmatchedNames(db, actor, offset),
    doubtfulMeanings(db, actor),
  ]);
  return (
    <>
      <HousekeepingForms
        mergeAction={mergeAction}
        renameAction={renameAction}
        retireAction={retireAction}
        skill={query.skill}
      />
      <Card
        title="Logged names that match no imported skill"
        hint="They have results and no quality rating, so no deployment serves them."
        flush
      >
        {total === 0 ? (
          <EmptyState title={offset > 0 ? "The list ends before this page" : "Every logged name has its files"} />
        ) : (
          <>
            <Table
              label="Unmatched names"
              rows={names}
              columns={[
                { heading: "Logged as", cell: (name) => <Link href={skillPath(name.id)}>{name.id}</Link> },
                { heading: "Runs in 90 days", cell: (name) => formatNumber(name.runs), figure: true },
                { heading: "Likely matches", cell: (name) => <Matches name={name} />, className: "w-1/2" },
              ]}
            />
            <Pager path="/curate/names" query={query} offset={offset} limit={NAMES_PER_PAGE} total={total} />
          </>
        )}
      </Card>
      {meanings.length > 0 && (
        <Card
          title="Bare names with more than one meaning"
          hint="In one key's logs a name keeps its first meaning. Choosing another moves that key's past runs and trials too."
          flush
        >
          <DataTable
            name="bare"
            label="Bare names"
            rows={meanings}
            columns={[
              { heading: "Name", value: (row) => row.name },
              { heading: "In key", value: (row) => row.keyName },
              { heading: "Now means", value: (row) => row.means },
              { heading: "Map to", cell: (row) => <Alternatives meaning={row} />, className: "w-1/2" },
            ]}
          />
        </Card>
      )}
    </>
  );
}
