import type { ReactNode } from "react";
import { NavLinks } from "@/components/shell/nav-links";
import { PageHeader } from "@/components/ui/page-header";

const LINKS = [
  { href: "/curate", label: "Evidence" },
  { href: "/curate/review", label: "Review queue" },
  { href: "/curate/overlaps", label: "Overlaps" },
  { href: "/curate/names", label: "Names" },
  { href: "/curate/audit", label: "Audit trail" },
];

export default function CurateLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <PageHeader title="Curate" />
      <NavLinks label="Curation" links={LINKS} />
      {children}
    </>
  );
}
