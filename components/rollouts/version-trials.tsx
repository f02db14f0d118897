import type { ReactNode } from "react";
import type { SkillTabProps } from "@/components/skill/tab-props";
import { EffectTable } from "@/components/trials/effect-table";
import { versionName } from "@/components/trials/view-form";
import { Card } from "@/components/ui/card";
import { Link, withQuery } from "@/components/ui/link";
import { skillPath } from "@/lib/common/skill-id";
import { skillEvaluation } from "@/lib/trials/figures/skill-evaluation";

/** The trials of two versions: against each other on the tasks that they share, and each against no skill. */
export async function VersionTrials({
  db,
  actor,
  skill,
  version,
  against,
}: SkillTabProps & { version: string; against: string }): Promise<ReactNode> {
  const { figures, byVersion } = await skillEvaluation(db, actor, skill, { version, against });
  const own = byVersion.filter((row) => row.version === version || row.version === against);
  const href = withQuery(skillPath(skill.slug), { tab: "evaluation", ...(figures && { version, against }) });
  const [name, other] = [versionName(version), versionName(against)];
  return (
    <Card title="Trials" actions={<Link href={href}>See the evaluation</Link>} flush>
      {figures && (
        <EffectTable
          label="Trials of one version against the other"
          heading="On the tasks that they share"
          name={() => `${name} against ${other}`}
          rows={[figures]}
          sides={{ withSkill: "This", withoutSkill: "Other" }}
        />
      )}
      {figures && own.length > 0 && <hr className="mb-2" />}
      {own.length > 0 && (
        <EffectTable
          label="Trials of each version"
          heading="Against no skill"
          name={(row) => versionName(row.version)}
          rows={own}
        />
      )}
      {!figures && own.length === 0 && <p className="px-4 pb-3 text-muted">Neither version has paired trials.</p>}
    </Card>
  );
}
