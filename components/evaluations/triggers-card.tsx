import type { ReactNode } from "react";
import type { SkillTabProps } from "@/components/skill/tab-props";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { Stats } from "@/components/ui/stats";
import { can } from "@/lib/accounts/access";
import { shortDigest } from "@/lib/catalog/versions";
import { formatTime } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import { latestTriggerTest } from "@/lib/evaluations/server/latest-triggers";
import { SOURCE_WORDS } from "@/lib/evaluations/triggers/words";
import { startPath } from "./paths";
import { triggerStats } from "./trigger-results";

export async function TriggersCard({
  db,
  actor,
  skill,
}: Pick<SkillTabProps, "db" | "actor" | "skill">): Promise<ReactNode> {
  const test = await latestTriggerTest(db, actor, skill);
  const isAuthor = can(actor, "author", skill.owner);
  if (!test && !isAuthor) return null;
  const mayOpen =
    can(actor, "curate") ||
    (isAuthor && !test?.evaluation.brief?.curatorsOnly && test?.brief.outline.tested.length === 1);
  const actions = (
    <>
      {test && test.versionId !== skill.latestVersionId && <Badge tone="warn">Not of the newest version</Badge>}
      {test && mayOpen && (
        <Link className="button" href={`/evaluations/${test.evaluation.id}`}>
          See the prompts
        </Link>
      )}
      {test && isAuthor && (
        <Link className="button" href={startPath("improvement", skill.slug, "description")}>
          Improve its description
        </Link>
      )}
      {isAuthor && (
        <Link className="button" href={startPath("triggers", skill.slug)}>
          Test its triggers
        </Link>
      )}
    </>
  );
  const title = "Is it picked?";
  if (!test)
    return (
      <Card
        title={title}
        hint="Run prompts that should and should not load it, with the other skills installed."
        actions={actions}
        flush
      >
        <div className="h-1.5" />
      </Card>
    );
  const { evaluation, results, digest, figures } = test;
  const broke = results.errors > 0 ? ` Left out: ${plural(results.errors, "run")} that broke.` : "";
  const hint = `${evaluation.settings.solvers.join(", ")} on ${SOURCE_WORDS[results.source]}, with ${plural(results.installed, "skill")} installed. Version ${shortDigest(digest)}, ${formatTime(evaluation.startedAt)} UTC.${broke}`;
  return (
    <Card title={title} hint={hint} actions={actions}>
      <Stats items={triggerStats(figures)} />
    </Card>
  );
}
