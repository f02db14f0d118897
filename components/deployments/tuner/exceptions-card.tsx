import { type FormEvent, type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { callAction } from "@/components/ui/call-action";
import { Card } from "@/components/ui/card";
import { SelectField, TextField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { ServerAction } from "@/lib/api/action";
import { ALL_VERSIONS, type Exception, exceptionKey } from "@/lib/core/gate/policy";
import { SkillLink } from "../skill-link";
import type { Draft } from "./use-draft";

export type BindException = ServerAction<FormData, Draft["policy"]["exceptions"][number]>;

export function ExceptionsCard({
  draft,
  bindExceptionAction,
}: {
  draft: Draft;
  bindExceptionAction: BindException;
}): ReactNode {
  const { exceptions } = draft.policy;
  const [error, setError] = useState<string | null>(null);
  const without = (other: Pick<Exception, "versionId" | "version">): Exception[] =>
    exceptions.filter((one) => exceptionKey(one) !== exceptionKey(other));
  const add = async (event: FormEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    const form = event.currentTarget;
    const result = await callAction(bindExceptionAction, new FormData(form), form);
    setError(result.ok ? null : result.error);
    if (!result.ok) return;
    draft.edit({ exceptions: [...without(result.value), result.value] });
    form.reset();
  };
  return (
    <Card
      title="Exceptions"
      hint="Each admits or blocks one version, or blocks a whole skill. None can admit a version whose safety or executability is 0."
    >
      {exceptions.length > 0 && (
        <ul aria-label="Exceptions" className="mb-4 flex flex-col gap-2">
          {exceptions.map(({ action, skill, version, versionId, reason }) => (
            <li key={exceptionKey({ versionId, version })} className="flex items-start gap-2">
              <Badge tone={action === "admit" ? "pass" : "fail"}>{action === "admit" ? "Admit" : "Block"}</Badge>
              <div className="min-w-0 flex-1">
                <SkillLink id={skill} />{" "}
                <code className="text-xs text-muted">
                  {version === ALL_VERSIONS ? "every version" : version.slice(0, 8)}
                </code>
                <p className="text-xs text-muted wrap-anywhere">{reason}</p>
              </div>
              <button
                type="button"
                className="button button-small"
                aria-label={`Remove the exception for ${skill}`}
                onClick={() => draft.edit({ exceptions: without({ versionId, version }) })}
              >
                Remove
              </button>
            </li>
          ))}
        </ul>
      )}
      <form onSubmit={add} className="flex flex-wrap items-end gap-3">
        <SelectField
          label="Action"
          name="action"
          options={[
            ["admit", "Admit"],
            ["block", "Block"],
          ]}
        />
        <SelectField
          label="Versions"
          name="version"
          options={[
            ["", "The newest"],
            [ALL_VERSIONS, "All, later ones too"],
          ]}
        />
        <TextField label="Of the skill" name="skill" placeholder="owner/name" required className="flex-1 basis-36" />
        <TextField label="Because" name="reason" required maxLength={1000} className="flex-1 basis-36" />
        <button type="submit" className="button">
          Add
        </button>
      </form>
      {error && (
        <div className="mt-3">
          <Notice tone="fail">{error}</Notice>
        </div>
      )}
    </Card>
  );
}
