import type { ReactNode } from "react";
import { Field, SelectField, TextField } from "@/components/ui/field";
import type { Task } from "@/lib/trials/task-record";

/** A weight is text while it is typed, so that it can be empty or end in a point. */
type Criterion = Omit<Task["criteria"][number], "weight"> & { weight: number | string };
export type Draft = Omit<Task, "skills" | "criteria"> & { criteria: Criterion[] };

const RUBRICS = [
  ["goalCompletion", "Goal"],
  ["instructionFollowing", "Instructions"],
] as const;

export const NEW_CRITERION = { rubric: "goalCompletion", name: "", weight: 1 } as const;

/** The list with one item changed or, given null, removed. */
export function edited<Item>(items: Item[], at: number, change: Partial<Item> | null): Item[] {
  return items.flatMap((item, index) => (index !== at ? [item] : change ? [{ ...item, ...change }] : []));
}

function TextArea({ label, value, onText }: { label: string; value: string; onText(text: string): void }): ReactNode {
  return (
    <Field label={label}>
      <textarea
        aria-label={label}
        className="input h-24 py-2 font-mono text-xs"
        value={value}
        onChange={(event) => onText(event.target.value)}
      />
    </Field>
  );
}

function SmallButton({ label, onClick }: { label: string; onClick(): void }): ReactNode {
  return (
    <button type="button" className="button button-small justify-self-start" onClick={onClick}>
      {label}
    </button>
  );
}

export function TaskEditor({
  task,
  onChange,
}: {
  task: Draft;
  onChange(change: Partial<Draft> | null): void;
}): ReactNode {
  const { criteria, files } = task;
  return (
    <div className="mt-3 flex flex-col gap-3">
      <TextField
        label="Title"
        value={task.title ?? ""}
        onChange={({ target }) => onChange({ title: target.value || null })}
      />
      <TextArea label="Prompt" value={task.prompt} onText={(prompt) => onChange({ prompt })} />
      {criteria.map((criterion, at) => {
        const change = (fields: Partial<typeof criterion> | null): void =>
          onChange({ criteria: edited(criteria, at, fields) });
        return (
          <div
            key={at}
            className="grid items-end gap-2 rounded-md bg-sunken p-2 lg:grid-cols-[3fr_2fr_2fr_8rem_5rem_auto]"
          >
            <TextField
              label="Criterion"
              value={criterion.name}
              onChange={({ target }) => change({ name: target.value })}
            />
            <TextField
              label="Detail"
              value={criterion.description ?? ""}
              onChange={({ target }) => change({ description: target.value || null })}
            />
            <TextField
              label="Command that decides it"
              value={criterion.command ?? ""}
              onChange={({ target }) => change({ command: target.value || null })}
            />
            <SelectField
              label="Rubric"
              options={RUBRICS}
              value={criterion.rubric}
              onChange={({ target }) => change({ rubric: target.value as typeof criterion.rubric })}
            />
            <TextField
              label="Weight"
              type="number"
              min={0}
              step="any"
              value={criterion.weight}
              onChange={({ target }) => change({ weight: target.value })}
            />
            <SmallButton label="Remove" onClick={() => change(null)} />
          </div>
        );
      })}
      {files.map((file, at) => {
        const change = (fields: Partial<typeof file> | null): void => onChange({ files: edited(files, at, fields) });
        return (
          <div key={at} className="grid items-start gap-2 rounded-md bg-sunken p-2 lg:grid-cols-[1fr_3fr_auto]">
            <TextField label="Input file" value={file.path} onChange={({ target }) => change({ path: target.value })} />
            <TextArea
              label={`Content (${file.encoding})`}
              value={file.content ?? ""}
              onText={(content) => change({ content })}
            />
            <SmallButton label="Remove" onClick={() => change(null)} />
          </div>
        );
      })}
      <TextArea label="Setup script" value={task.setup ?? ""} onText={(setup) => onChange({ setup: setup || null })} />
      <div className="flex flex-wrap gap-2">
        <SmallButton label="Add a criterion" onClick={() => onChange({ criteria: [...criteria, NEW_CRITERION] })} />
        <SmallButton
          label="Add a file"
          onClick={() => onChange({ files: [...files, { path: "", content: "", encoding: "utf8" }] })}
        />
        <SmallButton label="Remove this task" onClick={() => onChange(null)} />
      </div>
    </div>
  );
}
