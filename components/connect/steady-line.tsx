"use client";

import { type ReactNode, useState } from "react";
import { CopyBlock } from "@/components/ui/copy-block";

/** Each refresh of the page brings a new code. The line keeps its first, so that it does not change while it is being copied. */
export function SteadyLine({ text, label }: { text: string; label: string }): ReactNode {
  const [first] = useState(text);
  return <CopyBlock text={first} label={label} />;
}
