"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { UNREACHABLE } from "@/components/ui/call-action";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { withDecimalPoint } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import { type Draft, edited, NEW_CRITERION, TaskEditor } from "./task-editor";
import { useDraft } from "./use-draft";

type Outcome = { tone: "pass" | "fail"; text: string; current?: number | null } | "saving" | null;

interface Edition {
  /** The saved edition that these tasks are, or were edited from. */
  id: number | null;
  tasks: Draft[];
}

const counted = (_: string, list: string, index: string): string => `${list} ${Number(index) + 1}, `;

const withPoints = (key: string, value: unknown): unknown =>
  key === "weight" && typeof value === "string" ? withDecimalPoint(value) : value;

/** Saves through the API, since input files may be over what a server action takes. */
export function SuiteEditor({ url, stored }: { url: string; stored: Edition }): ReactNode {
  const router = useRouter();
  const [draft, setDraft] = useDraft<Edition>(url);
  const [saved, setSaved] = useState<{ over: Edition; edition: Edition }>();
  const [outcome, setOutcome] = useState<Outcome>(null);
  const { id, tasks } = draft ?? (saved?.over === stored ? saved.edition : stored);
  const change = (next: Draft[]): void => {
    setDraft({ id, tasks: next });
    setOutcome(null);
  };
  const add = (): void =>
    change([...tasks, { task: `task-${Date.now().toString(36)}`, prompt: "", criteria: [NEW_CRITERION], files: [] }]);
  const discard = (): void => {
    if (!window.confirm("Discard your edits, and show the suite as it is saved?")) return;
    setDraft(null);
    setOutcome(null);
    router.refresh();
  };
  const save = async (basedOn: number | null): Promise<void> => {
    setOutcome("saving");
    const body = JSON.stringify({ tasks, basedOn }, withPoints);
    const response = await fetch(url, { method: "PUT", body }).catch(() => null);
    const reply = await response?.json().catch(() => null);
    if (!response?.ok || !reply) {
      const text = String(reply?.detail ?? UNREACHABLE).replace(/\b(tasks|criteria|files)\.(\d+)\./g, counted);
      return setOutcome({ tone: "fail", text, current: reply?.current });
    }
    setSaved({ over: stored, edition: { id: tasks.length > 0 ? reply.id : null, tasks } });
    setDraft(null);
    setOutcome({ tone: "pass", text: "Saved." });
    router.refresh();
  };
  return (
    <Card
      title={plural(tasks.length, "task")}
      hint="An edited task counts afresh once it is run, and a removed one is withdrawn. Saving none gives the suite up."
      flush
    >
      <fieldset disabled={outcome === "saving"} className="min-w-0 divide-y border-y">
        {tasks.map((task, at) => (
          <details
            key={task.task}
            className="px-4 py-2"
            open={!stored.tasks.some((each) => each.task === task.task) || undefined}
          >
            <summary className="wrap-anywhere">{task.title ?? task.task}</summary>
            <TaskEditor task={task} onChange={(fields) => change(edited(tasks, at, fields))} />
          </details>
        ))}
      </fieldset>
      <div className="flex flex-col gap-3 p-4">
        <div className="flex flex-wrap items-center gap-2">
          <button
            type="button"
            className="button button-primary"
            disabled={outcome === "saving"}
            onClick={() => save(id)}
          >
            Save the suite
          </button>
          <button type="button" className="button" onClick={add}>
            Add a task
          </button>
          {draft && (
            <>
              <button type="button" className="button" onClick={discard}>
                Discard
              </button>
              <span className="text-xs text-muted">You have unsaved edits.</span>
            </>
          )}
        </div>
        {outcome && outcome !== "saving" && (
          <Notice tone={outcome.tone}>
            <p>{outcome.text}</p>
            {outcome.current !== undefined && (
              <button type="button" className="button button-small mt-2" onClick={() => save(outcome.current ?? null)}>
                Save mine in its place
              </button>
            )}
          </Notice>
        )}
      </div>
    </Card>
  );
}
