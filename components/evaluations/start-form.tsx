"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Notice } from "@/components/ui/notice";
import type { ActionResult, ServerAction } from "@/lib/api/action";
import type { Check } from "@/lib/evaluations/check-schema";
import { CheckButton } from "./check-button";

const PAUSE_MS = 300;

/** The form, with an estimate that follows its fields. */
export function StartForm({
  children,
  check,
  preview,
  start,
}: {
  children: ReactNode;
  check: ServerAction<FormData, Check>;
  preview: ServerAction<FormData, string>;
  start: FormAction;
}): ReactNode {
  const fields = useRef<HTMLDivElement>(null);
  const [estimate, setEstimate] = useState<ActionResult<string>>();
  useEffect(() => {
    const form = fields.current?.closest("form");
    if (!form) return;
    let timer: ReturnType<typeof setTimeout>;
    const update = (): void => {
      clearTimeout(timer);
      timer = setTimeout(() => preview(new FormData(form)).then(setEstimate, () => setEstimate(undefined)), PAUSE_MS);
    };
    update();
    form.addEventListener("input", update);
    return () => {
      clearTimeout(timer);
      form.removeEventListener("input", update);
    };
  }, []);
  return (
    <ActionForm action={start} submit="Start">
      <div ref={fields} className="flex flex-col gap-4">
        {children}
        {estimate && (
          <Notice tone={estimate.ok ? "accent" : "warn"} title={estimate.ok ? "Estimate" : "It cannot start yet"}>
            <p className="whitespace-pre-wrap wrap-anywhere">{estimate.ok ? estimate.value : estimate.error}</p>
          </Notice>
        )}
        <CheckButton check={check} />
      </div>
    </ActionForm>
  );
}
