"use client";

import { type ComponentProps, type ReactNode, useEffect, useRef } from "react";

/** Where the tabs do not all fit, it scrolls sideways to the current one. `scrollIntoView` would move the page too. */
export function TabStrip({ current, ...props }: ComponentProps<"nav"> & { current: string | undefined }): ReactNode {
  const ref = useRef<HTMLElement>(null);
  useEffect(() => {
    const tab = current && ref.current?.querySelector("[aria-current]")?.getBoundingClientRect();
    if (!tab || !ref.current) return;
    const strip = ref.current.getBoundingClientRect();
    if (tab.left < strip.left || tab.right > strip.right)
      ref.current.scrollLeft += (tab.left + tab.right - strip.left - strip.right) / 2;
  }, [current]);
  return <nav ref={ref} {...props} />;
}
