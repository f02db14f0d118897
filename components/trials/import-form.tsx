"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { SelectField, TextField } from "@/components/ui/field";
import { withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { upload } from "@/components/ui/upload";
import { messageOf } from "@/lib/common/errors";
import { roleInFolder } from "@/lib/trials/formats/file-roles";
import type { ImportReply } from "@/lib/trials/reply-schemas";
import { ImportResult } from "./import-result";

type State = { progress?: number; reply?: ImportReply; error?: string };

const FOLDER_PICKER = { webkitdirectory: "" };
const CONDITIONS = [
  ["", "From its folders"],
  ["with_skill", "With skills"],
  ["without_skill", "Without"],
] as const;

/** A job's folder is mostly transcripts, so only the files that some format needs are sent. */
function bodyOf(form: HTMLFormElement): FormData {
  const body = new FormData();
  for (const input of form.querySelectorAll<HTMLInputElement>("input[type=file]")) {
    for (const file of input.files ?? []) {
      const path = file.webkitRelativePath;
      if (!path || roleInFolder(path)) body.append("file", file, path || file.name);
    }
  }
  return body;
}

export function ImportForm({ skill }: { skill?: string }): ReactNode {
  const [{ progress, reply, error }, setState] = useState<State>({});
  const onSubmit = async (event: FormEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    const body = bodyOf(event.currentTarget);
    if (!body.has("file")) return setState({ error: "Choose files, or a folder that holds results or tasks." });
    const options = Object.fromEntries(
      [...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value).trim()]),
    );
    setState({ progress: 0 });
    try {
      const url = withQuery("/api/v1/evaluations/import", options);
      setState({
        reply: await upload<ImportReply>(url, body, (share) => setState({ progress: share })),
      });
    } catch (failure) {
      setState({ error: messageOf(failure) });
    }
  };
  return (
    <form onSubmit={onSubmit} className="flex flex-col gap-4">
      <div className="grid gap-3 sm:grid-cols-2">
        <TextField label="Files" type="file" multiple />
        <TextField label="Or a folder" type="file" {...FOLDER_PICKER} />
      </div>
      <div className="grid gap-3 sm:grid-cols-2 lg:grid-cols-4">
        <TextField
          label="Skill"
          name="skill"
          defaultValue={skill}
          placeholder="owner/name"
          hint="Empty for the one that the files name"
        />
        <TextField label="Model" name="model" hint="For trials that name none" />
        <TextField label="Version" name="version" hint="Empty for the skill's newest" />
        <SelectField label="Condition of a Harbor job" name="condition" options={CONDITIONS} />
      </div>
      <div className="flex items-center gap-3">
        <button type="submit" className="button button-primary" disabled={progress !== undefined}>
          Import
        </button>
        {progress !== undefined && <progress aria-label="Importing" value={progress < 1 ? progress : undefined} />}
      </div>
      {error && <Notice tone="fail">{error}</Notice>}
      {reply && <ImportResult reply={reply} />}
    </form>
  );
}
