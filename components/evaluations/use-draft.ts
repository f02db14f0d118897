import { useEffect, useState } from "react";

const QUESTION = "Your edits are not saved. They stay in this tab until you close it. Leave the page?";

function keep(key: string, draft: unknown): boolean {
  try {
    if (draft === null) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

/** Unsaved edits, or null. They outlive Back and a reload, and leaving by a link or closing the tab asks first. */
export function useDraft<Draft>(key: string): [Draft | null, (draft: Draft | null) => void] {
  const [{ draft, isKept }, setState] = useState({ draft: null as Draft | null, isKept: true });
  useEffect(() => setState({ draft: JSON.parse(sessionStorage.getItem(key) ?? "null"), isKept: true }), [key]);
  const isUnsaved = draft !== null;
  useEffect(() => {
    if (!isUnsaved) return;
    const saved = new AbortController();
    const onClick = (event: MouseEvent): void => {
      const leaves = event.target instanceof Element && event.target.closest("a[href]:not([href^='#'])");
      if (!leaves || event.ctrlKey || event.metaKey) return;
      if (window.confirm(isKept ? QUESTION : "Your edits are not saved, and will be lost. Leave the page?")) return;
      event.preventDefault();
      event.stopPropagation();
    };
    document.addEventListener("click", onClick, { capture: true, signal: saved.signal });
    window.addEventListener("beforeunload", (event) => event.preventDefault(), { signal: saved.signal });
    return () => saved.abort();
  }, [isUnsaved, isKept]);
  return [draft, (next) => setState({ draft: next, isKept: keep(key, next) })];
}
