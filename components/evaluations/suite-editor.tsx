"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { messageOf } from "@/lib/common/errors";
import { plural } from "@/lib/common/text";
import { type Draft, edited, NEW_CRITERION, TaskEditor } from "./task-editor";

type Outcome = { tone: "pass" | "fail"; text: string } | "saving" | null;

/** Saves through the API, since input files may be over what a server action takes. */
export function SuiteEditor({ url, initial }: { url: string; initial: Draft[] }): ReactNode {
  const router = useRouter();
  const [tasks, setTasks] = useState(initial);
  const [outcome, setOutcome] = useState<Outcome>(null);
  const change = (next: Draft[]): void => {
    setTasks(next);
    setOutcome(null);
  };
  const add = (): void =>
    change([...tasks, { task: `task-${Date.now().toString(36)}`, prompt: "", criteria: [NEW_CRITERION], files: [] }]);
  const save = async (): Promise<void> => {
    setOutcome("saving");
    try {
      const response = await fetch(url, { method: "PUT", body: JSON.stringify({ tasks }) });
      if (!response.ok) throw new Error((await response.json()).detail);
      setOutcome({ tone: "pass", text: "Saved." });
      router.refresh();
    } catch (error) {
      const counted = (_: string, list: string, index: string): string => `${list} ${Number(index) + 1}, `;
      setOutcome({ tone: "fail", text: messageOf(error).replace(/\b(tasks|criteria|files)\.(\d+)\./g, counted) });
    }
  };
  return (
    <Card
      title={plural(tasks.length, "task")}
      hint="Each is validated again before it is solved. Saving none gives the suite up."
      flush
    >
      <div className="divide-y border-y">
        {tasks.map((task, at) => (
          <details
            key={task.task}
            className="px-4 py-2"
            open={!initial.some((each) => each.task === task.task) || undefined}
          >
            <summary className="wrap-anywhere">{task.title ?? task.task}</summary>
            <TaskEditor task={task} onChange={(fields) => change(edited(tasks, at, fields))} />
          </details>
        ))}
      </div>
      <div className="flex flex-col gap-3 p-4">
        <div className="flex gap-2">
          <button type="button" className="button button-primary" disabled={outcome === "saving"} onClick={save}>
            Save the suite
          </button>
          <button type="button" className="button" onClick={add}>
            Add a task
          </button>
        </div>
        {outcome && outcome !== "saving" && <Notice tone={outcome.tone}>{outcome.text}</Notice>}
      </div>
    </Card>
  );
}
