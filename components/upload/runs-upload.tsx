"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { SelectField, TextField } from "@/components/ui/field";
import { IntakeSummary } from "@/components/ui/intake-summary";
import { Link, withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { upload } from "@/components/ui/upload";
import { messageOf } from "@/lib/common/errors";
import type { IntakeResult } from "@/lib/decoding/raw-record";
import type { Aggregation } from "@/lib/runs/aggregation/request-aggregation";

type State = { progress: number } | { error: string } | { result: IntakeResult; scores: Aggregation | null } | null;

export function RunsUpload(): ReactNode {
  const [state, setState] = useState<State>(null);
  const send = async (event: FormEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    const { file, ...options } = Object.fromEntries(new FormData(event.currentTarget));
    setState({ progress: 0 });
    try {
      const url = withQuery("/api/v1/executions", { ...(options as Record<string, string>), wholeFile: true });
      const result = await upload<IntakeResult>(url, file as File, (progress) => setState({ progress }));
      setState({
        result,
        scores: await upload<Aggregation>("/api/v1/aggregations", new Blob(), () => {}).catch(() => null),
      });
    } catch (error) {
      setState({ error: messageOf(error) });
    }
  };
  const busy = state !== null && "progress" in state;
  const latestDay =
    state && "scores" in state && state.scores?.latestDay !== state.scores?.asOf ? state.scores?.latestDay : null;
  return (
    <div className="flex flex-col gap-4">
      <form onSubmit={send} className="grid items-end gap-3 md:grid-cols-[2fr_1fr_1fr_auto]">
        <TextField label="Log file" type="file" name="file" required />
        <SelectField
          label="Dates like 03/04/2026"
          name="dateOrder"
          options={[
            ["", "As the file shows"],
            ["dmy", "Day first"],
            ["mdy", "Month first"],
          ]}
        />
        <SelectField
          label="Decimal mark"
          name="decimal"
          options={[
            ["", "As the file shows"],
            ["point", "Point: 1,234.5"],
            ["comma", "Comma: 1.234,5"],
          ]}
        />
        <button type="submit" className="button button-primary" disabled={busy}>
          Upload runs
        </button>
      </form>
      {busy && (
        <progress aria-label="Uploading" className="w-full" value={state.progress < 1 ? state.progress : undefined} />
      )}
      {state && "error" in state && <Notice tone="fail">{state.error}</Notice>}
      {state && "result" in state && (
        <IntakeSummary result={state.result}>
          <Link href={withQuery("/", { sort: "results", asOf: latestDay })}>
            See the leaderboard{latestDay && ` as of ${latestDay}, the latest day that has data`}
          </Link>
        </IntakeSummary>
      )}
    </div>
  );
}
