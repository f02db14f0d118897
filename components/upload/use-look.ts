import { useEffect, useState } from "react";
import { withQuery } from "@/components/ui/link";
import { upload } from "@/components/ui/upload";
import type { Report } from "@/lib/uploads/schemas";

const TYPING_PAUSE_MS = 300;

export interface Settings {
  map?: Record<string, string>;
  dateOrder?: string;
  decimal?: string;
  sheet?: string;
}

/** The reply for runs, or for trials. */
export type FileReport = Report & {
  rejected: { index?: number; line?: number; place?: string; file?: string; field?: string | null; message: string }[];
  warnings: (string | { file: string; message: string })[];
  skills?: string[];
  tasks?: { accepted: number; updated: number; duplicates: number };
};

export type Query = Parameters<typeof withQuery>[1];

export interface Look {
  /** The last that came, which stays on the page while the next is awaited. */
  report?: FileReport;
  error?: unknown;
  pending: boolean;
}

/** What storing the body with this query would do, asked again whenever either changes. A null query asks nothing. */
export function useLook(route: string, body: Blob | FormData, query: Query | null): Look {
  const url = query && withQuery(route, { ...query, look: true });
  const [answer, setAnswer] = useState<Omit<Look, "pending"> & { url?: string }>({});
  useEffect(() => {
    if (!url) return;
    let isCurrent = true;
    const timer = setTimeout(() => {
      upload<FileReport>(url, body, () => {}).then(
        (report) => isCurrent && setAnswer({ url, report }),
        (error: unknown) => isCurrent && setAnswer(({ report }) => ({ url, report, error })),
      );
    }, TYPING_PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [url, body]);
  if (!url) return { pending: false };
  return { report: answer.report, error: answer.url === url ? answer.error : undefined, pending: answer.url !== url };
}
