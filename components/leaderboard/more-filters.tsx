"use client";

import { type ReactNode, useState } from "react";

/** On a phone the filters fold behind a button, so that skills show on the first screen. */
export function MoreFilters({ applied, children }: { applied: number; children: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" className="button md:hidden" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        Filters{applied > 0 && ` (${applied} on)`}
      </button>
      <div className={`col-span-2 grid-cols-2 gap-3 md:contents ${isOpen ? "grid" : "hidden"}`}>{children}</div>
    </>
  );
}
