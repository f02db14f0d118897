import type { ReactNode } from "react";
import { formatNumber } from "@/lib/common/format";
import type { IntakeResult } from "@/lib/decoding/raw-record";
import { DataTable } from "./data-table";
import { Notice } from "./notice";
import { pageWords } from "./page-words";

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
        <DataTable
          label="Rejected records"
          name="rejected"
          rows={rejected}
          columns={[
            { heading: "Place", value: placeOf, className: "whitespace-nowrap" },
            { heading: "Field", value: (row) => row.field },
            { heading: "Cause", value: (row) => pageWords(row.message) },
          ]}
        />
      )}
    </div>
  );
}
