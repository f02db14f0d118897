import type { Metadata } from "next";
import type { ReactNode } from "react";
import { withdrawPeriodAction } from "@/app/_actions/uploads";
import { orNotFound, queryOf, type SearchParams, viewer } from "@/app/_edge/viewer";
import { ActionForm } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { SelectField, TextField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { WithdrawalPreview } from "@/components/upload/withdrawal-preview";
import { listKeys } from "@/lib/accounts/keys/list-keys";
import { plural } from "@/lib/common/text";
import { periodSchema, withdrawPeriod } from "@/lib/uploads/withdraw-period";

export const metadata: Metadata = { title: "Withdraw runs" };

export default async function WithdrawPeriodPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { db, actor } = await viewer("curate");
  const { key = "", from = "", to = "" } = await queryOf(searchParams);
  const keys = (await listKeys(db, actor)).map(
    ({ id, name, runs }) => [String(id), `${id}: ${name} (${plural(runs, "run")})`] as const,
  );
  const period = periodSchema.safeParse({ key, from, to }).data;
  const preview =
    period && period.from <= period.to && (await orNotFound(withdrawPeriod(db, actor, { ...period, look: true })));
  return (
    <Card
      title="Withdraw runs by key and period"
      hint="For runs that came in no upload: live reports, transcripts, and files sent before uploads were recorded."
    >
      <div className="flex flex-col gap-4">
        <form className="grid items-end gap-3 md:grid-cols-[2fr_1fr_1fr_auto]">
          <SelectField label="Key" name="key" defaultValue={key} options={keys} />
          <TextField label="First day (UTC)" type="date" name="from" min="1970-01-01" defaultValue={from} required />
          <TextField label="Last day" type="date" name="to" min="1970-01-01" defaultValue={to} required />
          <button type="submit" className="button">
            See what would move
          </button>
        </form>
        {key && !preview && <Notice tone="fail">Choose a key, and a first day that is not after the last.</Notice>}
        {preview && (
          <WithdrawalPreview
            preview={preview}
            unit="run"
            keptBecause="an upload holds them, and they go with that upload"
          />
        )}
        {preview && preview.removed > 0 && (
          <ActionForm
            action={withdrawPeriodAction}
            hidden={{ key, from, to }}
            submit={`Withdraw ${plural(preview.removed, "run")}`}
            buttonClass="button button-danger"
            confirm="These runs are deleted. Only sending them again, or a backup, brings them back."
          />
        )}
      </div>
    </Card>
  );
}
