"use client";

import { useRouter } from "next/navigation";
import { useEffect, useTransition } from "react";

const EVERY_MS = 1500;

/** Renders the page again and again while it is shown, each time after the last has come. */
export function Live(): null {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  useEffect(() => {
    if (pending) return;
    const timer = setInterval(() => document.hidden || startTransition(() => router.refresh()), EVERY_MS);
    return () => clearInterval(timer);
  }, [router, pending]);
  return null;
}
