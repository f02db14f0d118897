import type { ReactNode } from "react";
import { NavLinks } from "@/components/shell/nav-links";
import { PageHeader } from "@/components/ui/page-header";

const LINKS = [
  { href: "/upload", label: "Runs" },
  { href: "/upload/skills", label: "Skills" },
  { href: "/upload/evaluations", label: "Evaluations" },
  { href: "/upload/history", label: "History" },
];

export default function UploadLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <PageHeader title="Upload" />
      <NavLinks label="What to upload" links={LINKS} />
      {children}
    </>
  );
}
