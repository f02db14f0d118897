import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { can } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { MainNav, SectionNav } from "./nav-links";
import { SECTIONS } from "./sections";

export function Header({ actor }: { actor: Actor }): ReactNode {
  const sections = SECTIONS.filter((section) => section.pages.every((page) => can(actor, page.access)));
  const isMember = can(actor, "member");
  return (
    <header className="border-b bg-surface">
      <div className="mx-auto flex max-w-7xl flex-wrap items-center gap-x-6 px-4 sm:px-6">
        <Link href="/" className="flex h-13 items-center gap-2 text-base font-semibold tracking-tight">
          <svg viewBox="0 0 32 32" className="size-6" aria-hidden="true">
            <rect width="32" height="32" rx="8" className="fill-accent" />
            <path
              d="M7.5 21a9 9 0 1 1 17 0M16 19l4.5-6"
              className="fill-none stroke-on-accent"
              strokeWidth="2.6"
              strokeLinecap="round"
            />
          </svg>
          Skillgauge
        </Link>
        {sections.length > 0 && (
          <MainNav
            sections={sections}
            className="order-last w-full max-sm:flex-wrap max-sm:gap-x-2.5 max-sm:text-[13px] max-sm:gap-y-0 lg:order-none lg:w-auto lg:self-stretch"
          />
        )}
        <Link href={isMember ? "/settings" : "/sign-in"} className="button button-small ml-auto">
          {isMember ? "Settings" : "Sign in"}
        </Link>
      </div>
      <SectionNav sections={sections} />
    </header>
  );
}
