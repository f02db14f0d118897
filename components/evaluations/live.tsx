"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState, useTransition } from "react";
import { Notice } from "@/components/ui/notice";

const EVERY_MS = 1500;

/** Renders the page again and again while it is shown, each time after the last has come. */
export function Live(): ReactNode {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  const [isAway, setAway] = useState(false);
  useEffect(() => {
    if (pending) return;
    const left = new AbortController();
    const tick = async (): Promise<void> => {
      // A refresh that fails makes the browser leave for its own error page, so the server is asked first.
      const health = document.hidden
        ? undefined
        : await fetch("/api/health", { signal: left.signal }).catch(() => null);
      if (left.signal.aborted) return;
      if (health !== undefined) setAway(!health?.ok);
      if (health?.ok) startTransition(() => router.refresh());
      timer = setTimeout(tick, EVERY_MS);
    };
    let timer = setTimeout(tick, EVERY_MS);
    return () => {
      left.abort();
      clearTimeout(timer);
    };
  }, [router, pending]);
  return isAway && <Notice tone="warn">The server is not answering. This page carries on when it is back.</Notice>;
}
