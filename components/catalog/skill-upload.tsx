"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { SelectField, TextField } from "@/components/ui/field";
import { withQuery } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { bytesOfChosen, forgetChoice, upload } from "@/components/ui/upload";
import type { ImportReply } from "@/lib/catalog/importing/incoming";
import { messageOf } from "@/lib/common/errors";
import { clutterIn, isClutter } from "@/lib/decoding/skills/clutter";
import { ImportSummary } from "./import-summary";
import { PROVENANCE_LABELS } from "./labels";

const PROVENANCE_CHOICES = [["", "As before, or community"] as const, ...Object.entries(PROVENANCE_LABELS)];
const FILE_BUTTON =
  "[&_input]:file:mr-3 [&_input]:file:cursor-pointer [&_input]:file:font-medium [&_input]:file:text-accent";
const PICKS_FOLDERS = { webkitdirectory: "" };

type State = { progress: number } | { reply: ImportReply } | { error: string } | null;

async function bodyOf(form: HTMLFormElement): Promise<Blob> {
  const chosen = (name: string): File[] => [...((form.elements.namedItem(name) as HTMLInputElement).files ?? [])];
  const [file] = chosen("file");
  const inFolder = chosen("folder").filter(({ webkitRelativePath }) => !isClutter(webkitRelativePath));
  if (file && inFolder.length === 0) return file;
  if (file || inFolder.length === 0) throw new Error("Choose either a file or a folder.");
  const { zipFiles } = await import("@/lib/catalog/zip-files");
  const files = await Promise.all(
    inFolder.map(async (one) => ({ path: one.webkitRelativePath, bytes: new Uint8Array(await bytesOfChosen(one)) })),
  );
  // Clutter goes by name alone, so that the reply can say what was left out.
  const clutter = new Set(chosen("folder").flatMap(({ webkitRelativePath }) => clutterIn(webkitRelativePath) ?? []));
  return new Blob([zipFiles([...files, ...[...clutter].map((path) => ({ path, bytes: new Uint8Array() }))])]);
}

/** `owners` are an author's namespaces; a curator has none, and may type any. */
export function SkillUpload({ owners }: { owners: string[] | null }): ReactNode {
  const [state, setState] = useState<State>(null);
  const send = async (event: FormEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    const form = event.currentTarget;
    const fields = new FormData(form);
    const url = withQuery("/api/v1/skills", {
      owner: String(fields.get("owner") ?? ""),
      provenance: String(fields.get("provenance")),
    });
    setState({ progress: 0 });
    try {
      setState({ reply: await upload<ImportReply>(url, await bodyOf(form), (progress) => setState({ progress })) });
    } catch (error) {
      setState({ error: messageOf(error) });
    }
  };
  const progress = state && "progress" in state ? state.progress : null;
  const clearOther = (name: string) => (event: FormEvent<HTMLInputElement>) => {
    (event.currentTarget.form?.elements.namedItem(name) as HTMLInputElement).value = "";
  };
  return (
    <form onSubmit={send} className="flex flex-col gap-4">
      <div className="grid gap-3 sm:grid-cols-2">
        <TextField
          label="A file"
          hint="A zip, a tar.gz, a catalog JSON or one SKILL.md."
          name="file"
          type="file"
          className={FILE_BUTTON}
          onClick={forgetChoice}
          onChange={clearOther("folder")}
        />
        <TextField
          label="Or a folder"
          hint="One skill, or a tree of them."
          name="folder"
          type="file"
          className={FILE_BUTTON}
          onClick={forgetChoice}
          onChange={clearOther("file")}
          {...PICKS_FOLDERS}
        />
        {owners ? (
          <SelectField label="Owner" name="owner" options={owners} />
        ) : (
          <TextField label="Owner" name="owner" hint="If empty, the folder that holds each skill's folder." />
        )}
        <SelectField
          label="Provenance"
          name="provenance"
          options={PROVENANCE_CHOICES}
          hint="Agent-generated skills wait for a curator."
        />
      </div>
      <div className="flex items-center gap-3">
        <button type="submit" className="button button-primary" disabled={progress !== null}>
          Import
        </button>
        {progress !== null && (
          <label className="flex items-center gap-2 text-muted">
            <progress value={progress < 1 ? progress : undefined} />
            {progress < 1 ? "Sending…" : "Rating…"}
          </label>
        )}
      </div>
      {state && "error" in state && <Notice tone="fail">{state.error}</Notice>}
      {state && "reply" in state && <ImportSummary reply={state.reply} />}
    </form>
  );
}
