import type { ReactNode } from "react";
import { formatNumber } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import type { Withdrawal } from "@/lib/uploads/schemas";
import { MovesTable } from "./moves-table";

export function WithdrawalPreview({
  preview,
  unit,
  keptBecause,
}: {
  preview: Withdrawal;
  unit: string;
  keptBecause: string;
}): ReactNode {
  return (
    <>
      <p>
        {plural(preview.removed, unit)} would go.
        {preview.kept > 0 && ` ${formatNumber(preview.kept)} would stay, since ${keptBecause}.`}
      </p>
      <MovesTable moves={preview.moves} />
    </>
  );
}
