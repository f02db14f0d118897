"use client";

import { type FormEvent, type ReactNode, useEffect, useState, useTransition } from "react";
import { addressQuery } from "@/components/ui/address";
import { callAction } from "@/components/ui/call-action";
import { Card } from "@/components/ui/card";
import { Field, SelectField, TextField } from "@/components/ui/field";
import { withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { keepUnsent, readUnsent } from "@/components/ui/unsent";
import type { ServerAction } from "@/lib/api/action";
import { withDecimalPoint } from "@/lib/common/format";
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

type Typed = Required<Props["call"]>;

/** What was typed, the address that it was typed at, and whether it was then asked. */
type Unsent = { typed: Typed; search: string; wasAsked: boolean };

const LONGEST_ADDRESS = 4000;
const KEY = "playground";

export function Playground({ call, first, deployments, tryTaskAction }: Props): ReactNode {
  const [result, setResult] = useState(first);
  const [typed, setTyped] = useState<Typed>({ ...call, minQuality: call.minQuality ?? "" });
  const { deployment } = typed;
  const [isBusy, start] = useTransition();
  const keep = (now: Typed, wasAsked: boolean): void =>
    keepUnsent(KEY, {
      typed: { ...now, task: maskSecrets(now.task) },
      search: location.search,
      wasAsked,
    } satisfies Unsent);
  const type = ({ target: { name, value } }: { target: { name: string; value: string } }): void => {
    setTyped({ ...typed, [name]: value });
    keep({ ...typed, [name]: value }, false);
  };
  const ask = (now: Typed): void => {
    const asked = { ...now, minQuality: withDecimalPoint(now.minQuality) || undefined };
    const address = withQuery(location.pathname, { ...asked, task: maskSecrets(asked.task) });
    history.replaceState(null, "", address.length <= LONGEST_ADDRESS ? address : location.pathname);
    keep(now, true);
    start(async () => {
      const reply = await callAction(tryTaskAction, asked);
      setResult(reply.ok ? reply.value : reply.error);
    });
  };
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    ask(typed);
  };
  // Back brings the page as it was first rendered, before anything was typed.
  useEffect(() => {
    const unsent = readUnsent<Unsent>(KEY);
    const address = addressQuery();
    if (unsent?.search === location.search) {
      setTyped(unsent.typed);
      if (unsent.wasAsked) ask(unsent.typed);
    } else if (address.task && address.task !== call.task) {
      const asked = {
        task: address.task,
        deployment: address.deployment ?? deployment,
        minQuality: address.minQuality ?? "",
      };
      setTyped(asked);
      ask(asked);
    }
  }, []);
  return (
    <>
      <Card>
        <form onSubmit={submit} className="flex flex-wrap items-end gap-3">
          <Field label="Task" className="w-full">
            <textarea
              name="task"
              rows={3}
              value={typed.task}
              onChange={type}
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
            onChange={type}
            options={[...new Set([...deployments.map(({ name }) => name), call.deployment])]}
          />
          <TextField
            label="Min quality"
            name="minQuality"
            inputMode="decimal"
            value={typed.minQuality}
            onChange={type}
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
