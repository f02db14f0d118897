"use client";

import { type ReactNode, useCallback, useRef, useState } from "react";
import { TextField } from "@/components/ui/field";
import { forgetChoice } from "@/components/ui/upload";
import { FileReview } from "./file-review";

export function RunsUpload({ replacing }: { replacing?: number }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [{ file, turn }, setChosen] = useState<{ file?: File; turn: number }>({ turn: 0 });
  const clear = useCallback(() => forgetChoice({ currentTarget: input.current }), []);
  return (
    <div className="flex flex-col gap-5">
      <TextField
        ref={input}
        label="Log file"
        type="file"
        onClick={forgetChoice}
        onChange={(event) => setChosen({ file: event.target.files?.[0], turn: turn + 1 })}
      />
      {file && (
        <FileReview
          key={turn}
          kind="runs"
          body={file}
          query={{ name: file.name }}
          replacing={replacing}
          onSpent={clear}
        />
      )}
    </div>
  );
}
