import { type ReactNode, useState } from "react";
import { type Exception, exceptionKey } from "@/lib/core/gate/policy";
import type { Draft } from "./use-draft";

/** Adds an exception for one version to the draft, after asking why. */
export function ExceptButton({ draft, exception }: { draft: Draft; exception: Omit<Exception, "reason"> }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const verb = exception.action === "admit" ? "Admit" : "Block";
  if (!isOpen) {
    return (
      <button
        type="button"
        className="button button-small"
        aria-label={`Except ${exception.skill}`}
        onClick={() => setOpen(true)}
      >
        Except
      </button>
    );
  }
  const add = (form: FormData): void => {
    const others = draft.policy.exceptions.filter((one) => exceptionKey(one) !== exceptionKey(exception));
    draft.edit({ exceptions: [...others, { ...exception, reason: String(form.get("reason")).trim() }] });
    setOpen(false);
  };
  return (
    <form action={add} className="flex w-full flex-wrap gap-2">
      <input
        name="reason"
        aria-label="Reason for the exception"
        placeholder={`Why ${verb.toLowerCase()} version ${exception.version.slice(0, 8)}?`}
        required
        pattern=".*\S.*"
        maxLength={1000}
        ref={focus}
        className="input flex-1 basis-48"
      />
      <button type="submit" className="button">
        {verb} this version
      </button>
      <button type="button" className="button" onClick={() => setOpen(false)}>
        Cancel
      </button>
    </form>
  );
}

function focus(input: HTMLInputElement | null): void {
  input?.focus();
}
