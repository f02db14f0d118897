"use client";

import { useRouter } from "next/navigation";
import { type FormEvent, type ReactNode, useState, useTransition } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { Field, TextField } from "@/components/ui/field";
import { Link, withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { upload } from "@/components/ui/upload";
import { messageOf } from "@/lib/common/errors";
import { plural } from "@/lib/common/text";
import type { BatteryReport } from "@/lib/gate/battery/run-battery";
import type { BatterySummary } from "@/lib/gate/battery/saved-batteries";
import { Findings } from "./findings";

export function BatteryCard({
  name,
  saved,
  deleteBatteryAction,
}: {
  name: string;
  saved: BatterySummary[];
  deleteBatteryAction: FormAction;
}): ReactNode {
  const router = useRouter();
  const [result, setResult] = useState<BatteryReport | string | null>(null);
  const [isRunning, start] = useTransition();
  const run = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const file = form.get("file") as File;
    const saveAs = String(form.get("saveAs")).trim();
    const url = withQuery(`/api/v1/deployments/${name}/batteries`, { saveAs });
    start(async () => {
      setResult(
        await upload<BatteryReport>(url, file.name ? file : new Blob([String(form.get("text"))]), () => {}).catch(
          messageOf,
        ),
      );
      if (saveAs) router.refresh();
    });
  };
  return (
    <div id="battery" className="flex flex-col gap-5">
      <Card
        title="Try a battery"
        hint="Queries as plain lines, CSV or JSON, run against the live policy. They are not counted as calls."
      >
        <form onSubmit={run} className="flex flex-wrap items-end gap-3">
          <Field label="Paste queries" className="w-full">
            <textarea
              name="text"
              rows={4}
              className="input font-mono text-xs"
              placeholder={"why is this query slow\nrenew a TLS certificate"}
            />
          </Field>
          <Field label="Or choose a file" className="flex-1 basis-56">
            <input name="file" type="file" className="input text-muted file:mr-3 file:font-medium file:text-accent" />
          </Field>
          <TextField
            label="Save for previews as (optional)"
            name="saveAs"
            placeholder="core-tasks"
            maxLength={64}
            className="flex-1 basis-44"
          />
          <button type="submit" className="button button-primary" disabled={isRunning} aria-busy={isRunning}>
            {isRunning ? "Running…" : "Run"}
          </button>
        </form>
        {saved.length > 0 && (
          <ul aria-label="Saved batteries" className="mt-4 flex flex-col gap-2 border-t pt-3">
            {saved.map((battery) => (
              <li key={battery.name} className="flex flex-wrap items-center gap-x-3">
                <span className="font-medium">{battery.name}</span>
                <span className="mr-auto text-xs text-muted">{plural(battery.size, "query", "queries")}</span>
                <Link href={withQuery(`/deployments/${name}`, { battery: battery.name })}>Preview with it</Link>
                <ActionForm
                  action={deleteBatteryAction}
                  hidden={{ name, battery: battery.name }}
                  submit="Delete"
                  confirm={`Delete ${battery.name}?`}
                  buttonClass="button button-small button-danger"
                />
              </li>
            ))}
          </ul>
        )}
      </Card>
      {typeof result === "string" && <Notice tone="fail">{result}</Notice>}
      {result && typeof result !== "string" && (
        <section aria-label="The battery's results" className="flex flex-col gap-5">
          <h2 className="-mb-2 text-base font-semibold">The battery's results</h2>
          <Findings name="battery" report={result} />
        </section>
      )}
    </div>
  );
}
