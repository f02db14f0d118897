import type { Metadata } from "next";
import type { ReactNode } from "react";
import { FocusKeeper } from "@/components/shell/focus-keeper";
import { Header } from "@/components/shell/header";
import { instance } from "@/lib/common/settings/instance";
import { viewer } from "./_edge/viewer";
import "./globals.css";

export const dynamic = "force-dynamic";

export const metadata: Metadata = {
  title: { default: "Skillgauge", template: "%s · Skillgauge" },
  description: "Which agent skills work, and which ones an agent may load.",
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { actor } = await viewer("open");
  return (
    <html lang="en">
      <body>
        <a href="#content" className="sr-only focus:not-sr-only focus:absolute focus:z-50 focus:bg-surface focus:p-3">
          Skip to content
        </a>
        {instance.demo && (
          <aside aria-label="Sample data" className="bg-warn-soft px-4 py-1.5 text-center text-xs text-warn">
            <strong>Sample data.</strong> Every skill, run and figure here is generated.
          </aside>
        )}
        <FocusKeeper />
        <Header actor={actor} />
        <main id="content" className="mx-auto flex max-w-7xl flex-col gap-5 px-4 pt-6 pb-16 sm:px-6">
          {children}
        </main>
      </body>
    </html>
  );
}
