"use client";

import { type FormEvent, type ReactNode, useActionState, useRef, useTransition } from "react";
import type { ActionResult, ServerAction } from "@/lib/api/action";
import { withDecimalPoint } from "@/lib/common/format";
import { callAction } from "./call-action";
import { CopyBlock } from "./copy-block";
import { Notice } from "./notice";

/** What a form's action may answer: a message, and a secret or link to copy. One that `asks` has done nothing yet. */
export type FormReply = { message: string; copy?: string; asks?: boolean } | undefined;

// biome-ignore lint/suspicious/noConfusingVoidType: an action with nothing to say returns nothing
export type FormAction = ServerAction<FormData, FormReply | void>;

interface Props {
  action: FormAction;
  submit: string;
  /** Fields that the user does not see. */
  hidden?: Record<string, string | number>;
  /** Asked before it is sent. */
  confirm?: string;
  buttonClass?: string;
  className?: string;
  children?: ReactNode;
}

/** A form on a server action. It shows progress and the outcome, and keeps what was typed after an error. */
export function ActionForm({ action, submit, hidden = {}, confirm, children, ...styles }: Props): ReactNode {
  const { buttonClass = "button button-primary", className = "flex flex-col items-start gap-3 *:not-[button]:w-full" } =
    styles;
  const element = useRef<HTMLFormElement>(null);
  const [result, send, pending] = useActionState(
    (_: ActionResult<unknown> | null, form: FormData) => callAction(action, form, element.current),
    null,
  );
  const [, startTransition] = useTransition();
  const onSubmit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget, (event.nativeEvent as SubmitEvent).submitter);
    if (confirm && !form.has("confirmed") && !window.confirm(confirm)) return;
    for (const { name, value } of event.currentTarget.querySelectorAll<HTMLInputElement>("[name][inputmode=decimal]"))
      form.set(name, withDecimalPoint(value));
    startTransition(() => send(form));
  };
  const reply = result?.ok ? (result.value as FormReply) : undefined;
  return (
    // The action attribute makes React hold a submit that comes before the scripts have loaded.
    <form ref={element} action={send} onSubmit={onSubmit} className={className}>
      {Object.entries(hidden).map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      {children}
      <button type="submit" className={buttonClass} disabled={pending} aria-busy={pending}>
        {submit}
      </button>
      {!pending && (result?.ok === false || reply) && (
        <div className="w-full whitespace-normal text-left">
          <Notice
            tone={reply?.asks ? "warn" : reply ? "pass" : "fail"}
            title={reply?.asks && "Nothing has changed yet"}
          >
            {result?.ok === false ? result.error : reply?.message}
            {reply?.asks && (
              <div className="mt-2">
                <button type="submit" name="confirmed" value={reply.message} className="button button-small">
                  Go ahead anyway
                </button>
              </div>
            )}
            {reply?.copy && (
              <div className="mt-2">
                <CopyBlock text={reply.copy} label="secret" />
              </div>
            )}
          </Notice>
        </div>
      )}
    </form>
  );
}
