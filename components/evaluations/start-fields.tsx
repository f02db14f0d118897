import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { CheckField, Field, SelectField, TextField } from "@/components/ui/field";
import type { EvaluationKind } from "@/db/schema/evaluations";
import { formatNumber } from "@/lib/common/format";
import { DEFAULT_DEPLOYMENT } from "@/lib/core/gate/policy";
import { PROMPTS_TO_IMPROVE, TASKS_TO_IMPROVE } from "@/lib/evaluations/improve/plan";
import type { Target } from "@/lib/evaluations/improve/schemas";
import type { Quota } from "@/lib/evaluations/server/quota";
import { DEFAULT_TASKS, MOST_TASKS } from "@/lib/evaluations/settings";
import { DEFAULT_PROMPTS, MOST_WRITTEN } from "@/lib/evaluations/triggers/prompts";

const GRID = "grid gap-3 sm:grid-cols-2 lg:grid-cols-4";
const SUGGESTED_TOKENS = 2_000_000;
const SOURCES = [
  ["auto", "Its own tasks, if it has any"],
  ["generate", "New tasks"],
  ["suite", "The kept suite"],
  ["imported", "Tasks on file"],
] as const;

interface Props {
  kind: EvaluationKind;
  /** Of an improvement. */
  target?: Target;
  query: Record<string, string>;
  model: string | undefined;
  /** Empty for an author. */
  deployments: string[];
  /** Null for a curator. */
  quota: Quota | null;
  isAdmin: boolean;
}

function TaskFields({ kind, query, deployments }: Props): ReactNode {
  return (
    <Card title="Tasks">
      <div className={GRID}>
        <TextField label="Skill" name="skill" defaultValue={query.skill} placeholder="owner/name" />
        <SelectField label="Tasks from" name="source" options={SOURCES} defaultValue={query.source} />
        <TextField
          label="Number of tasks"
          name="tasks"
          type="number"
          min={1}
          max={MOST_TASKS}
          hint={`Empty for ${kind === "delta" ? DEFAULT_TASKS : TASKS_TO_IMPROVE} new ones, or a whole suite`}
        />
        {kind === "delta" && deployments.length > 0 && (
          <SelectField
            label="Deployment"
            name="deployment"
            options={[["", "None"], ...deployments]}
            defaultValue={query.deployment}
            hint="Its queries guide the tasks. With no skill: all that it admits"
          />
        )}
        <Field
          label="How it is used"
          hint="Tickets, issues or notes. Empty to have a quorum of model calls infer it"
          className="col-span-full"
        >
          <textarea name="intent" className="input h-20 py-2" />
        </Field>
      </div>
    </Card>
  );
}

function PromptFields({ target, query, deployments }: Props): ReactNode {
  return (
    <Card title="Prompts">
      <div className={GRID}>
        <TextField label="Skill" name="skill" defaultValue={query.skill} placeholder="owner/name" />
        {deployments.length > 0 && (
          <SelectField
            label="Deployment"
            name="deployment"
            options={deployments}
            defaultValue={query.deployment ?? DEFAULT_DEPLOYMENT}
            hint={`Its skills are installed too${target ? "" : ". With no skill, all are tested"}`}
          />
        )}
        <TextField
          label="A file of prompts"
          name="promptFile"
          type="file"
          hint="Lines of {prompt, expected}, skill-creator's trigger set, or a table"
        />
        <TextField
          label="Or have a model write"
          name="promptCount"
          type="number"
          min={2}
          max={MOST_WRITTEN}
          hint={`Empty for ${target ? PROMPTS_TO_IMPROVE : DEFAULT_PROMPTS}. Half are near misses`}
        />
        {deployments.length > 0 && (
          <CheckField
            label="Or use real queries"
            name="realQueries"
            hint="A model labels them. Only curators see them"
          />
        )}
      </div>
    </Card>
  );
}

export function StartFields(props: Props): ReactNode {
  const { kind, target, model, quota, isAdmin } = props;
  const isJudged = kind !== "triggers" && target !== "description";
  return (
    <>
      <input type="hidden" name="kind" value={kind} />
      {target && <input type="hidden" name="target" value={target} />}
      {isJudged ? <TaskFields {...props} /> : <PromptFields {...props} />}
      <Card title={isJudged ? "Solving and judging" : "Solving"}>
        <div className={GRID}>
          <TextField
            label="Solvers"
            name="solvers"
            placeholder={model}
            hint={`Models or provider:model, with commas between${isAdmin ? "; or claude-code, codex" : ""}`}
          />
          {isJudged && <TextField label="Judge" name="judge" placeholder={model} />}
          {target && <TextField label="Proposer" name="proposer" placeholder={model} hint="Writes the edits" />}
          {kind === "delta" && (
            <TextField label="Second judge" name="secondJudge" hint="Optional: shows how far they agree" />
          )}
          <TextField label="Repeats" name="repeats" type="number" min={1} max={20} defaultValue={1} />
          {kind === "delta" && (
            <CheckField
              label="Also solve unprompted"
              name="unprompted"
              hint="Installed and not mentioned: is it picked up?"
            />
          )}
          {isJudged && <CheckField label="Allow setup scripts" name="allowSetup" hint="They run in the sandbox" />}
        </div>
      </Card>
      <Card
        title="Budget"
        hint={
          quota &&
          `Authors may start ${quota.perDay} in 24 hours, of up to ${formatNumber(quota.maxTokens)} tokens each.`
        }
      >
        <div className={GRID}>
          <TextField
            label="Most tokens"
            name="maxTokens"
            type="number"
            min={1}
            defaultValue={quota?.maxTokens ?? SUGGESTED_TOKENS}
          />
          <TextField
            label="Most dollars"
            name="maxUsd"
            type="number"
            min={0}
            step="any"
            hint="Needs prices, set on the Models page"
          />
          <TextField label="At once" name="concurrency" type="number" min={1} max={32} defaultValue={4} />
        </div>
      </Card>
      {isAdmin && (
        <Card title="Sandbox" hint="Only an admin may loosen it. Do so only for a skill that you trust.">
          <div className={GRID}>
            <TextField label="Credentials" name="passEnv" hint="Names of the worker's variables" />
            <CheckField label="Allow the network" name="allowNetwork" hint="All that the worker can reach" />
            <CheckField label="No sandbox" name="noSandbox" hint="Commands run as the worker, with its files" />
          </div>
        </Card>
      )}
    </>
  );
}
