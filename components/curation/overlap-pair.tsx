import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Link } from "@/components/ui/link";
import { Scroller } from "@/components/ui/table";
import { formatNumber, formatPercent } from "@/lib/common/format";
import { skillPath } from "@/lib/common/skill-id";
import { plural } from "@/lib/common/text";
import type { Skill } from "@/lib/leaderboard/schemas";
import type { OverlapEvidence } from "@/lib/overlaps/list-overlaps";
import { MERGE_WARNING } from "./housekeeping-forms";

interface Actions {
  mergeAction: FormAction;
  retireAction: FormAction;
}

const SMALL = "button button-small";

function Lines({ title, lines }: { title: string; lines: string[] }): ReactNode {
  if (lines.length === 0) return null;
  return (
    <details className="text-xs">
      <summary className="w-fit py-1 text-muted hover:text-ink">
        {plural(lines.length, "line")} {title}
      </summary>
      <Scroller label={`Lines ${title}`} className="max-h-64 rounded-md border bg-sunken p-2">
        <pre className="whitespace-pre-wrap wrap-anywhere">{lines.join("\n")}</pre>
      </Scroller>
    </details>
  );
}

function Side({ skill, other, own, ...actions }: { skill: Skill; other: Skill; own: string[] } & Actions): ReactNode {
  const figures = [
    plural(skill.uses, "use"),
    skill.executionScore === null
      ? "no score"
      : `score ${skill.executionScore} on ${plural(skill.executionSampleSize, "run")}`,
    skill.quality ? `quality ${formatNumber(skill.quality.composite, 3)}` : "unrated",
    skill.blocked && "blocked",
  ];
  return (
    <div data-skill={skill.id} className="flex min-w-0 flex-col gap-1 rounded-md border p-3">
      <Link href={skillPath(skill.id)} className="w-fit font-medium wrap-anywhere hover:text-accent hover:underline">
        {skill.id}
      </Link>
      <p className="text-xs tabular-nums">{figures.filter(Boolean).join(" · ")}</p>
      <p className="line-clamp-4 text-xs text-muted wrap-anywhere">{skill.description}</p>
      <Lines title={`only in ${skill.id}`} lines={own} />
      <div className="mt-auto flex flex-wrap gap-2 pt-2">
        <ActionForm
          action={actions.mergeAction}
          hidden={{ from: skill.id, into: other.id }}
          submit="Merge into the other"
          buttonClass={SMALL}
          confirm={`Merge ${skill.id} into ${other.id}? ${MERGE_WARNING}`}
        />
        <ActionForm
          action={actions.retireAction}
          hidden={{ skill: skill.id }}
          submit="Retire"
          buttonClass={SMALL}
          confirm={`Retire ${skill.id}? It leaves lists and deployments. You can list it again under Names.`}
        />
      </div>
    </div>
  );
}

export function OverlapPair({ pair, ...actions }: { pair: OverlapEvidence } & Actions): ReactNode {
  const { kind, similarity, skills, shared, own } = pair;
  return (
    <li className="flex flex-col gap-2 p-4">
      <h2>
        <span className="font-semibold">{kind === "copy" ? "Copies" : "Competing descriptions"}</span>{" "}
        <span className="text-muted">
          with {formatPercent(similarity)} of their {kind === "copy" ? "text" : "words"} in common
        </span>
      </h2>
      <div className="grid gap-3 md:grid-cols-2">
        <Side skill={skills[0]} other={skills[1]} own={own[0]} {...actions} />
        <Side skill={skills[1]} other={skills[0]} own={own[1]} {...actions} />
      </div>
      {kind === "copy" ? (
        <Lines title={`in both ${skills[0].name} and ${skills[1].name}`} lines={shared} />
      ) : (
        <p className="text-xs text-muted wrap-anywhere">In both descriptions: {shared.join(", ")}</p>
      )}
    </li>
  );
}
