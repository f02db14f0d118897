"use client";

import { useRouter } from "next/navigation";
import { type FormEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState, useTransition } from "react";
import { addressQuery } from "./address";
import { withQuery } from "./link";
import { Notice } from "./notice";

const TYPING_PAUSE_MS = 250;

interface Props {
  path: string;
  label: string;
  /** The page's query. The fields override it, and its `offset` is dropped. */
  query: Record<string, string>;
  className?: string;
  children: ReactNode;
}

type Query = Record<string, string>;

function fieldsOf(form: HTMLFormElement | null): HTMLInputElement[] {
  return [...(form?.querySelectorAll<HTMLInputElement>("input[name], select[name]") ?? [])];
}

/** Filters that live in the URL and apply as they change. Quick changes, and links to this page, add up. */
export function QueryForm({ path, label, query, className, children }: Props): ReactNode {
  const router = useRouter();
  const form = useRef<HTMLFormElement>(null);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  /** The query of a page that has been asked for and has not come yet. */
  const asked = useRef<Query | null>(null);
  const [pending, startTransition] = useTransition();
  const [isOffline, setOffline] = useState(false);

  const typed = (): Query =>
    Object.fromEntries(
      fieldsOf(form.current).flatMap((field) => (field.validity.valid ? [[field.name, field.value]] : [])),
    );
  const go = (change: Query): void => {
    clearTimeout(timer.current);
    timer.current = undefined;
    // With no network the router would leave for the browser's error page.
    setOffline(!navigator.onLine);
    if (!navigator.onLine) return;
    const next = { ...(asked.current ?? addressQuery()), offset: "", ...change };
    asked.current = next;
    startTransition(() => router.replace(withQuery(path, next), { scroll: false }));
  };

  // Back, forward and links change the query under the fields.
  useEffect(() => {
    if (pending || timer.current || isOffline) return;
    asked.current = null;
    for (const field of fieldsOf(form.current)) {
      const isHalfTyped = field === document.activeElement && !field.validity.valid;
      if (!isHalfTyped && field.value !== (query[field.name] ?? "")) field.value = query[field.name] ?? "";
    }
  }, [query, pending, isOffline]);

  // A link was written for the page as it stands, so following it now would undo what is still on its way.
  const follow = useEffectEvent((event: MouseEvent): void => {
    const link = event.target instanceof Element && event.target.closest<HTMLAnchorElement>("main a[href]");
    if (!link || link.pathname !== path || link.hash || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const linked = Object.fromEntries(new URLSearchParams(link.search));
    if (!asked.current && !timer.current) {
      if (withQuery(path, linked) !== withQuery(path, query)) asked.current = linked;
      return;
    }
    event.preventDefault();
    const changed = Object.keys({ ...query, ...linked }).filter((name) => query[name] !== linked[name]);
    go({ ...(timer.current && typed()), ...Object.fromEntries(changed.map((name) => [name, linked[name] ?? ""])) });
  });
  const resume = useEffectEvent(() => isOffline && go(typed()));
  useEffect(() => {
    const stopping = new AbortController();
    document.addEventListener("click", follow, { capture: true, signal: stopping.signal });
    window.addEventListener("online", resume, { signal: stopping.signal });
    return () => {
      stopping.abort();
      clearTimeout(timer.current);
    };
  }, []);

  const applyIn = (delay: number): void => {
    clearTimeout(timer.current);
    timer.current = setTimeout(() => go(typed()), delay);
  };
  const onSubmit = (event: FormEvent): void => {
    event.preventDefault();
    applyIn(0);
  };
  return (
    <form
      ref={form}
      action={path}
      autoComplete="off"
      aria-label={label}
      aria-busy={pending}
      className={`aria-busy:cursor-progress ${className}`}
      onSubmit={onSubmit}
      onChange={(event) => applyIn(event.target instanceof HTMLSelectElement ? 0 : TYPING_PAUSE_MS)}
      onBlur={({ target }) => {
        if (target instanceof HTMLInputElement && !target.validity.valid) target.value = query[target.name] ?? "";
      }}
    >
      {children}
      {isOffline && (
        <div className="col-span-full">
          <Notice tone="warn">You are offline. These filters will be applied once you are back.</Notice>
        </div>
      )}
      <button type="submit" className="sr-only" tabIndex={-1}>
        Apply
      </button>
    </form>
  );
}
