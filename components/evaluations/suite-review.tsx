import type { ReactNode } from "react";
import { TaskDetails } from "@/components/trials/task-cards";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { plural } from "@/lib/common/text";
import { type Suite, suiteChanges } from "@/lib/evaluations/server/suites";

interface Props {
  skill: string;
  suite: Suite;
  accepted: Suite | null;
  /** Only for a curator. */
  decide?: { accept: FormAction; reject: FormAction };
}

/** An author's edition, beside what it would replace. */
export function SuiteReview({ skill, suite, accepted, decide }: Props): ReactNode {
  const { added, changed, removed } = suiteChanges(accepted?.tasks ?? [], suite.tasks);
  const replaced = accepted?.tasks.filter(({ task }) => changed.includes(task) || removed.includes(task)) ?? [];
  const hidden = { id: suite.id, skill };
  return (
    <>
      <Notice tone="warn" title="It awaits a curator">
        <p>
          Edited by {suite.savedBy}. Its trials count for nothing until it is accepted.{" "}
          {accepted &&
            `Against the accepted suite it adds ${plural(added.length, "task")}, changes ${changed.length} and removes ${removed.length}.`}
        </p>
        {decide && (
          <div className="mt-2 flex flex-wrap gap-2">
            <ActionForm action={decide.accept} submit="Accept this suite" hidden={hidden} className="" />
            <ActionForm
              action={decide.reject}
              submit="Turn it down"
              hidden={hidden}
              buttonClass="button"
              className=""
            />
          </div>
        )}
      </Notice>
      {replaced.length > 0 && (
        <Card title="What it would replace" hint={`As ${accepted?.savedBy} saved them.`} flush>
          <div className="divide-y border-t">
            {replaced.map((task) => (
              <TaskDetails key={task.task} task={{ ...task, skills: [skill] }}>
                {" "}
                <Badge tone="warn">{removed.includes(task.task) ? "Removed" : "Changed"}</Badge>
              </TaskDetails>
            ))}
          </div>
        </Card>
      )}
    </>
  );
}
