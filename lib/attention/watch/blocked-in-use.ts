import { type SQL, sql } from "drizzle-orm";
import { type Db, rows } from "@/db/connection";
import { arrayOf } from "@/db/unnest";
import { SYSTEM } from "@/lib/accounts/actor";
import { DAY_MS } from "@/lib/common/days";
import { formatTime } from "@/lib/common/format";
import { groupBy } from "@/lib/common/group-by";
import { skillPath } from "@/lib/common/skill-id";
import { plural, quote } from "@/lib/common/text";
import { type Gate, type GateVersion, gateOf, ruleAgainst } from "@/lib/core/gate/gate";
import { DEFAULT_DEPLOYMENT } from "@/lib/core/gate/policy";
import { deploymentsFor } from "@/lib/gate/deployments/find-deployment";
import { currentSnapshot } from "@/lib/gate/snapshot/current-snapshot";
import { type KnownSkill, memoFor } from "@/lib/gate/snapshot/snapshot";
import { type Findings, reconcile } from "./reconcile";

const QUIET_DAYS = 3;

interface Use {
  skillId: number;
  /** Null where the runs name no version that is known. */
  versionId: number | null;
  deployment: string;
  /** In the last 24 hours. */
  uses: number;
  last: number;
}

/** Stopped on purpose, unlike a version that is only under a threshold. */
function isBlocked(gate: Gate, skill: KnownSkill, version: GateVersion): boolean {
  const rule = ruleAgainst(gate, skill, version);
  return rule === "hard_gate" || rule === "blocked" || rule === "exception";
}

function readUses(db: Db, ids: number[], now: number): Promise<Use[]> {
  const ago = (days: number): SQL => sql`to_timestamp(${(now - days * DAY_MS) / 1000})`;
  return rows<Use>(
    db,
    sql`select used.skill_id as "skillId", v.id as "versionId", used.deployment, uses, last from (
          select skill_id, version, lower(coalesce(run.deployment, followed.name, keys.deployment, ${DEFAULT_DEPLOYMENT})) as deployment,
            count(*) filter (where at > ${ago(1)}) as uses, (extract(epoch from max(at)) * 1000)::float8 as last
          from executions run join keys on keys.id = run.key_id
            left join machines on machines.id = run.machine left join deployments followed on followed.id = machines.deployment_id
          where skill_id = any(${arrayOf("int", ids)}) and at > ${ago(QUIET_DAYS)} and run.trusted and source is distinct from 'sandbox'
          group by 1, 2, 3) used
        left join skill_versions v on v.skill_id = used.skill_id and length(version) >= 12 and starts_with(v.digest, version)`,
  );
}

export async function watchBlockedInUse(db: Db, now: number): Promise<void> {
  const snapshot = await currentSnapshot(db);
  const gates = (await deploymentsFor(db, SYSTEM)).map((deployment) => ({
    deployment,
    gate: gateOf(deployment.policy),
  }));
  const stopped = gates.flatMap(({ gate }) =>
    memoFor(snapshot, gate, "blocked-keys", () =>
      snapshot.skills.flatMap((skill) =>
        skill?.versions.some((version) => isBlocked(gate, skill, version)) ? skill.key : [],
      ),
    ),
  );
  const uses = await readUses(db, [...new Set(stopped)], now);
  const [wanted, lasting] = [[] as Findings["wanted"], [] as string[]];
  for (const { deployment, gate } of gates) {
    const blockedUses = uses.filter(({ skillId, versionId, deployment: name }) => {
      if (name !== deployment.name && !deployment.formerNames.includes(name)) return false;
      const skill = snapshot.skills[skillId] as KnownSkill;
      // A run of an unknown version is blamed only if no version could have been allowed.
      const candidates = skill.versions.filter(({ id }) => versionId === null || id === versionId);
      return candidates.length > 0 && candidates.every((version) => isBlocked(gate, skill, version));
    });
    for (const [skillId, own] of groupBy(blockedUses, (use) => use.skillId)) {
      const subject = `${deployment.id} ${skillId}`;
      const count = own.reduce((sum, use) => sum + use.uses, 0);
      const { id: slug } = snapshot.skills[skillId] as KnownSkill;
      lasting.push(subject);
      if (count === 0) continue;
      wanted.push({
        subject,
        skillId,
        summary: `A version of ${slug} that is blocked in the deployment ${quote(deployment.name)} was used ${plural(count, "time")} in 24 hours, last at ${formatTime(Math.max(...own.map(({ last }) => last)))} UTC.`,
        path: skillPath(slug),
        details: { deploymentId: deployment.id },
      });
    }
  }
  await reconcile(db, "blocked_in_use", {
    wanted,
    lasting,
    because: `It is no longer blocked, or was not used for ${QUIET_DAYS} days.`,
  });
}
