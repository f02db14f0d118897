"use client";

import { type ReactNode, useState, useTransition } from "react";
import { callAction } from "@/components/ui/call-action";
import { Notice } from "@/components/ui/notice";
import type { ActionResult, ServerAction } from "@/lib/api/action";
import type { Check } from "@/lib/evaluations/check-schema";
import { describeCheck } from "@/lib/evaluations/describe-check";

/** Tries the models that the form around it names. */
export function CheckButton({ check }: { check: ServerAction<FormData, Check> }): ReactNode {
  const [result, setResult] = useState<ActionResult<Check>>();
  const [pending, startTransition] = useTransition();
  const run = (form: HTMLFormElement | null): void =>
    startTransition(async () => setResult(await callAction(check, new FormData(form ?? undefined), form)));
  const passed = result?.ok && result.value.ok;
  return (
    <>
      <div className="flex flex-wrap items-center gap-3">
        <button
          type="button"
          className="button"
          disabled={pending}
          aria-busy={pending}
          onClick={(event) => run(event.currentTarget.form)}
        >
          Check the models
        </button>
        <span className="text-xs text-muted">One short call to each, before anything else is paid for.</span>
      </div>
      {result && !pending && (
        <Notice tone={passed ? "pass" : "fail"} title={passed ? "The check passed" : "The check failed"}>
          {(result.ok ? describeCheck(result.value) : [result.error]).map((line) => (
            <p key={line} className="whitespace-pre-wrap wrap-anywhere">
              {line}
            </p>
          ))}
        </Notice>
      )}
    </>
  );
}
