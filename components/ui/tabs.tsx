import type { ReactNode } from "react";
import { Link } from "./link";
import { TabStrip } from "./tab-strip";

export interface Tab {
  href: string;
  label: string;
  current?: boolean;
}

/** Links, so that the choice lives in the URL. */
export function Tabs({
  label,
  tabs,
  className = "border-b",
}: {
  label: string;
  tabs: Tab[];
  className?: string;
}): ReactNode {
  return (
    <TabStrip
      current={tabs.find((tab) => tab.current)?.href}
      aria-label={label}
      className={`flex gap-5 overflow-x-auto ${className}`}
    >
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          href={tab.href}
          scroll={false}
          aria-current={tab.current ? "page" : undefined}
          className={`flex items-center whitespace-nowrap border-b-2 py-2.5 font-medium -outline-offset-2 ${tab.current ? "border-accent text-ink" : "border-transparent text-muted hover:text-ink"}`}
        >
          {tab.label}
        </Link>
      ))}
    </TabStrip>
  );
}
