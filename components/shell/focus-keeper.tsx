"use client";

import { useEffect } from "react";

/**
 * An action often disables or removes the control that started it, and a browser then drops the focus. This gives it
 * back to that control or, once it has gone, to the nearest thing that held it.
 */
export function FocusKeeper(): null {
  useEffect(() => {
    let trail: HTMLElement[] = [];
    const stopping = new AbortController();
    const { signal } = stopping;
    const remember = (event: Event): void => {
      trail = event.type === "focusin" ? event.composedPath().filter((node) => node instanceof HTMLElement) : [];
    };
    document.addEventListener("focusin", remember, { signal });
    document.addEventListener("pointerdown", remember, { signal });
    const observer = new MutationObserver(() => {
      const heir = document.activeElement === document.body && trail.find((node) => node.isConnected);
      if (!heir || heir === document.body) return;
      if (heir.tabIndex < 0) heir.tabIndex = -1;
      heir.focus({ preventScroll: true });
    });
    observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["disabled"] });
    return () => {
      stopping.abort();
      observer.disconnect();
    };
  }, []);
  return null;
}
