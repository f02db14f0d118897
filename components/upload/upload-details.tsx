import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Stats } from "@/components/ui/stats";
import { formatNumber, formatTime } from "@/lib/common/format";
import type { UploadListing } from "@/lib/uploads/schemas";
import { UploadState } from "./upload-state";
import { fieldLabel } from "./words";

function factsOf({ reading, digest, separate }: UploadListing): [string, string | undefined | false][] {
  const { format, sheet, columns, dateOrder, decimal, given = {} } = reading;
  const taken = columns.flatMap(({ name, field }) => (field ? `${name} → ${fieldLabel(field)}` : []));
  const ignored = columns.flatMap(({ name, field }) => (field ? [] : name));
  return [
    ["Format", sheet ? `${format}, the sheet “${sheet}”` : format],
    ["Columns", taken.join(" · ")],
    ["Ignored", ignored.join(" · ")],
    ["Date order", dateOrder && (dateOrder === "dmy" ? "Day first" : "Month first")],
    ["Decimal mark", decimal],
    ...Object.entries(given).map(([field, value]): [string, string] => [`${fieldLabel(field)} given`, value]),
    ["Added as new", separate && "Its rows were not compared with earlier uploads."],
    ["Digest", digest],
  ];
}

export function UploadDetails({ upload }: { upload: UploadListing }): ReactNode {
  const { id, name, kind, sender, sentAt, accepted, updated, duplicates, refused, withdrawnAt } = upload;
  const download = refused > 0 && !withdrawnAt && (
    <a className="link" href={`/api/v1/uploads/${id}/refused.csv`}>
      Download, with causes
    </a>
  );
  return (
    <Card
      title={
        <span className="wrap-anywhere">
          Upload {id}: {name}
        </span>
      }
      hint={`Sent by ${sender} on ${formatTime(sentAt)} UTC.`}
      actions={<UploadState upload={upload} />}
    >
      <Stats
        items={[
          { label: kind === "runs" ? "Runs added" : "Trials added", value: formatNumber(accepted) },
          { label: "Filled in", value: formatNumber(updated) },
          { label: "Already known", value: formatNumber(duplicates) },
          { label: "Refused", value: formatNumber(refused), hint: download },
        ]}
      />
      <dl className="mt-4 grid grid-cols-[auto_1fr] gap-x-6 gap-y-1.5">
        {factsOf(upload).map(
          ([label, value]) =>
            value && (
              <div key={label} className="contents">
                <dt className="text-muted">{label}</dt>
                <dd className="wrap-anywhere">{value}</dd>
              </div>
            ),
        )}
      </dl>
    </Card>
  );
}
