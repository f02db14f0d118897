import type { ReactNode } from "react";
import { formatNumber } from "@/lib/common/format";
import type { IntakeResult } from "@/lib/decoding/raw-record";
import { Notice } from "./notice";
import { Table } from "./table";

const SHOWN = 100;

/** A line alone does not say where, when it holds a whole array. */
function placeOf({ index, line }: IntakeResult["rejected"][number]): string {
  if (!line) return `record ${index + 1}`;
  return index < line ? `line ${line}` : `line ${line}, record ${index + 1}`;
}

/** What became of an upload's records, with the place and cause of each refusal. */
export function IntakeSummary({ result, children }: { result: IntakeResult; children?: ReactNode }): ReactNode {
  const { accepted, updated, duplicates, rejected } = result;
  const tone = rejected.length === 0 ? "pass" : accepted + updated + duplicates > 0 ? "warn" : "fail";
  const [a, u, d, r] = [accepted, updated, duplicates, rejected.length].map((count) => formatNumber(count));
  return (
    <div className="flex flex-col gap-3">
      <Notice tone={tone} title={`${a} accepted, ${u} updated, ${d} already known, ${r} rejected`}>
        {children}
      </Notice>
      {rejected.length > 0 && (
        <Table
          label="Rejected records"
          rows={rejected.slice(0, SHOWN)}
          columns={[
            {
              heading: "Place",
              cell: placeOf,
              className: "whitespace-nowrap",
            },
            { heading: "Field", cell: (row) => row.field },
            { heading: "Cause", cell: (row) => row.message },
          ]}
        />
      )}
      {rejected.length > SHOWN && (
        <p className="text-muted">These are the first {SHOWN}. The command lists them all.</p>
      )}
    </div>
  );
}
