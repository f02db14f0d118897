"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { type Tab, Tabs } from "@/components/ui/tabs";

export interface NavSection {
  label: string;
  pages: [Tab, ...Tab[]];
}

/** The longest link that the path starts with. */
function useCurrent(links: Tab[]): string | undefined {
  const path = usePathname()
    .replace(/^\/(skills\/.*|compare)$/, "/")
    .replace(/^\/evaluations\b/, "/models");
  const matches = links.filter(({ href }) => path === href || path.startsWith(`${href}/`));
  return matches.sort((a, b) => b.href.length - a.href.length)[0]?.href;
}

function useSection(sections: NavSection[]): NavSection | undefined {
  const current = useCurrent(sections.flatMap(({ pages }) => pages));
  return sections.find(({ pages }) => pages.some(({ href }) => href === current));
}

/** Tabs that follow the path. */
export function NavLinks({ links, ...rest }: { label: string; links: Tab[]; className?: string }): ReactNode {
  const current = useCurrent(links);
  return <Tabs {...rest} tabs={links.map((link) => ({ ...link, current: link.href === current }))} />;
}

export function MainNav({ sections, className }: { sections: NavSection[]; className: string }): ReactNode {
  const current = useSection(sections);
  const tabs = sections.map((section) => ({
    label: section.label,
    href: section.pages[0].href,
    current: section === current,
  }));
  return <Tabs label="Main" tabs={tabs} className={className} />;
}

/** The pages of the current section, where it has several. */
export function SectionNav({ sections }: { sections: NavSection[] }): ReactNode {
  const current = useSection(sections);
  if (!current || current.pages.length === 1) return null;
  return (
    <div className="border-t">
      <NavLinks
        label={`${current.label} pages`}
        links={current.pages}
        className="mx-auto max-w-7xl px-4 text-xs sm:px-6"
      />
    </div>
  );
}
