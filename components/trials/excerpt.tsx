import type { ReactNode } from "react";
import { clip } from "@/lib/evaluations/clip";

/** A file or some output, as plain text behind its name. */
export function Excerpt({
  title,
  text,
  open,
  most = 4000,
}: {
  title: string;
  text: string | null;
  open?: boolean;
  most?: number;
}): ReactNode {
  return (
    <details className="my-1 text-xs" open={open}>
      <summary className="font-mono wrap-anywhere">{title}</summary>
      <pre className="mt-1 whitespace-pre-wrap rounded-md bg-sunken p-3 font-mono wrap-anywhere">
        {text === null ? "Its content is not shown." : clip(text, most) || "(empty)"}
      </pre>
    </details>
  );
}
