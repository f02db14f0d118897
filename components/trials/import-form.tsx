"use client";

import { type ChangeEvent, type ReactNode, useCallback, useRef, useState } from "react";
import { SelectField, TextField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { forgetChoice } from "@/components/ui/upload";
import { FileReview } from "@/components/upload/file-review";
import { roleInFolder } from "@/lib/trials/formats/file-roles";

const FOLDER_PICKER = { webkitdirectory: "" };
const CONDITIONS = [
  ["", "From its folders"],
  ["with_skill", "With skills"],
  ["without_skill", "Without"],
] as const;

const fileInputs = (within: HTMLElement | null): HTMLInputElement[] => [
  ...(within?.querySelectorAll<HTMLInputElement>("input[type=file]") ?? []),
];

/** A job's folder is mostly transcripts, so only the files that some format needs are sent. */
function bodyOf(inputs: HTMLInputElement[]): FormData {
  const body = new FormData();
  for (const file of inputs.flatMap((input) => [...(input.files ?? [])])) {
    const path = file.webkitRelativePath;
    if (!path || roleInFolder(path)) body.append("file", file, path || file.name);
  }
  return body;
}

export function ImportForm({ skill, replacing }: { skill?: string; replacing?: number }): ReactNode {
  const pickers = useRef<HTMLDivElement>(null);
  const [{ body, turn }, setChosen] = useState<{ body?: FormData; turn: number }>({ turn: 0 });
  const [labels, setLabels] = useState<Record<string, string | undefined>>({ skill });
  const clear = useCallback(() => {
    for (const currentTarget of fileInputs(pickers.current)) forgetChoice({ currentTarget });
  }, []);
  const picker = {
    type: "file",
    onClick: forgetChoice,
    onChange: () => setChosen({ body: bodyOf(fileInputs(pickers.current)), turn: turn + 1 }),
  };
  const onChange = ({ target }: ChangeEvent<HTMLInputElement | HTMLSelectElement>): void =>
    setLabels({ ...labels, [target.name]: target.value.trim() });
  return (
    <div className="flex flex-col gap-4">
      <div ref={pickers} className="grid gap-3 sm:grid-cols-2">
        <TextField label="Files" multiple {...picker} />
        <TextField label="Or a folder" {...picker} {...FOLDER_PICKER} />
      </div>
      <div className="grid gap-3 sm:grid-cols-2 lg:grid-cols-4">
        <TextField
          label="Skill"
          name="skill"
          defaultValue={skill}
          placeholder="owner/name"
          hint="Empty for the one that the files name"
          onChange={onChange}
        />
        <TextField label="Model" name="model" hint="For trials that name none" onChange={onChange} />
        <TextField label="Version" name="version" hint="Empty for the skill's newest" onChange={onChange} />
        <SelectField label="Condition of a Harbor job" name="condition" options={CONDITIONS} onChange={onChange} />
      </div>
      {body?.has("file") === false && (
        <Notice tone="fail">Choose files, or a folder that holds results or tasks.</Notice>
      )}
      {body?.has("file") && (
        <FileReview key={turn} kind="trials" body={body} query={labels} replacing={replacing} onSpent={clear} />
      )}
    </div>
  );
}
