import type { Access } from "@/lib/api/access";

export interface Place {
  href: string;
  label: string;
  access: Access;
}

/** The top row, each with the pages of its second row. An item leads to its first page. */
export const SECTIONS: { label: string; pages: [Place, ...Place[]] }[] = [
  { label: "Today", pages: [{ href: "/today", label: "Today", access: "author" }] },
  {
    label: "Skills",
    pages: [
      { href: "/", label: "Leaderboard", access: "read" },
      { href: "/quality", label: "Quality", access: "read" },
      { href: "/models", label: "Models", access: "read" },
      { href: "/playground", label: "Playground", access: "read" },
    ],
  },
  {
    label: "Deployments",
    pages: [
      { href: "/deployments", label: "Policies", access: "curate" },
      { href: "/machines", label: "Machines", access: "curate" },
    ],
  },
  { label: "Curate", pages: [{ href: "/curate", label: "Curate", access: "curate" }] },
  { label: "Upload", pages: [{ href: "/upload", label: "Upload", access: "report" }] },
  { label: "Connect", pages: [{ href: "/connect", label: "Connect", access: "read" }] },
];
