"use client";

import { type FormEvent, type ReactNode, useState, useTransition } from "react";
import { Card } from "@/components/ui/card";
import { Field, SelectField, TextField } from "@/components/ui/field";
import { withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import type { ServerAction } from "@/lib/api/action";
import { maskSecrets } from "@/lib/common/mask-secrets";
import type { Trial } from "@/lib/gate/retrieval/try-task";
import { TrialResult } from "./trial-result";

interface Props {
  call: { task: string; deployment: string; minQuality?: string };
  /** The result for the address that was opened, or an error. */
  first: Trial | string | null;
  deployments: { name: string; minQuality: number }[];
  tryTaskAction: ServerAction<object, Trial>;
}

const LONGEST_ADDRESS = 4000;

export function Playground({ call, first, deployments, tryTaskAction }: Props): ReactNode {
  const [result, setResult] = useState(first);
  const [deployment, setDeployment] = useState(call.deployment);
  const [isBusy, start] = useTransition();
  const ask = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const asked = {
      task: String(form.get("task")),
      deployment,
      minQuality: String(form.get("minQuality")) || undefined,
    };
    const address = withQuery(location.pathname, { ...asked, task: maskSecrets(asked.task) });
    start(async () => {
      const reply = await tryTaskAction(asked).catch(
        () => ({ ok: false, error: "The server could not be reached." }) as const,
      );
      setResult(reply.ok ? reply.value : reply.error);
      history.replaceState(null, "", address.length <= LONGEST_ADDRESS ? address : location.pathname);
    });
  };
  return (
    <>
      <Card>
        <form onSubmit={ask} className="flex flex-wrap items-end gap-3">
          <Field label="Task" className="w-full">
            <textarea
              name="task"
              rows={3}
              defaultValue={call.task}
              placeholder="Extract the tables from this PDF"
              className="input text-base"
              onKeyDown={(event) => {
                if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
                event.preventDefault();
                event.currentTarget.form?.requestSubmit();
              }}
            />
          </Field>
          <SelectField
            label="Deployment"
            name="deployment"
            value={deployment}
            onChange={(event) => setDeployment(event.target.value)}
            options={[...new Set([...deployments.map(({ name }) => name), call.deployment])]}
          />
          <TextField
            label="Min quality"
            name="minQuality"
            inputMode="decimal"
            defaultValue={call.minQuality}
            placeholder={String(deployments.find(({ name }) => name === deployment)?.minQuality ?? "")}
            className="w-24"
          />
          <button type="submit" className="button button-primary" disabled={isBusy} aria-busy={isBusy}>
            Find skills
          </button>
        </form>
      </Card>
      {typeof result === "string" ? <Notice tone="fail">{result}</Notice> : result && <TrialResult trial={result} />}
    </>
  );
}
