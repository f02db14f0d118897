import type { ReactNode } from "react";
import { viewer } from "@/app/_edge/viewer";
import { NavLinks } from "@/components/shell/nav-links";
import { PageHeader } from "@/components/ui/page-header";
import { can } from "@/lib/accounts/access";

const LINKS = [
  { href: "/settings", label: "Account", access: "member" },
  { href: "/settings/keys", label: "Keys", access: "member" },
  { href: "/settings/people", label: "People", access: "curate" },
  { href: "/settings/instance", label: "Instance", access: "administer" },
  { href: "/settings/webhooks", label: "Webhooks", access: "administer" },
  { href: "/settings/status", label: "Status", access: "administer" },
] as const;

export default async function SettingsLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { actor } = await viewer("open");
  return (
    <>
      <PageHeader title="Settings" />
      <NavLinks label="Settings" links={LINKS.filter((link) => can(actor, link.access))} />
      {children}
    </>
  );
}
