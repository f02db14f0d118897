import type { Db } from "@/db/connection";
import { testActor } from "@/lib/accounts/testing/actors";
import { importGood, versions } from "@/lib/catalog/testing/catalog";
import { deploymentFor } from "@/lib/gate/deployments/find-deployment";
import { savePolicy } from "@/lib/gate/deployments/save-policy";
import { feedContents } from "@/lib/gate/feed/feed-contents";
import { servedSkill } from "@/lib/gate/retrieval/served-skill";
import { assignmentFor } from "@/lib/machines/assignment";
import { aggregate } from "@/lib/runs/aggregation/aggregate";
import { ingestRecords } from "@/lib/runs/ingest";
import { advanceRollouts } from "../advance";
import { decideRollout } from "../decide";
import { listRollouts } from "../list-rollouts";

export const SKILL = "acme/invoice-summary";
const MACHINES = Array.from({ length: 40 }, (_, at) => `machine-${at}`);

/** The deployment `team`, with rollouts on and one version of a skill. Tests call versions by their text. */
export async function teamOf(db: Db, policy = {}) {
  const [curator, reporter] = [await testActor(db, "curator"), await testActor(db, "reporter")];
  const digests: Record<string, string> = {};
  const nameOf = (digest: string) => Object.keys(digests).find((name) => digests[name] === digest);
  const team = {
    curator,
    reporter,
    digests,
    nameOf,
    async publish(text: string, name = "invoice-summary") {
      await importGood(db, { name, extra: `Edition ${text}.` });
      const [version] = await versions(db, `acme/${name}`);
      digests[text] = version.digest;
      return version;
    },
    set: (change: object) => savePolicy(db, curator, "team", change),
    async assigned(machine: string) {
      const { skills } = (await assignmentFor(db, reporter, "team", { machine })).assignment;
      return skills.find(({ id }) => id === SKILL)?.version;
    },
    /** The versions that machines get today. */
    async onMachines() {
      const found = new Set<string>();
      for (const machine of MACHINES.slice(0, 12)) found.add(nameOf(await team.assigned(machine)));
      return [...found].sort();
    },
    /** What retrieval and the public feed give, which must agree. */
    async proven() {
      const { version, versionId } = await servedSkill(db, curator, { skill: SKILL, deployment: "team" });
      const { listed } = await feedContents(db, await deploymentFor(db, curator, "team"));
      return listed.some((entry) => entry.versionId === versionId) ? nameOf(version) : "the feed differs";
    },
    /** Four runs on each machine, of the version that it is assigned, and so many passes by version. */
    async runs(passes: Record<string, number>, machines = MACHINES) {
      const runs = [];
      for (const machine of machines) {
        const version = await team.assigned(machine);
        for (let run = 0; run < 4; run++)
          runs.push({ skill: SKILL, machine, version, success: run < passes[nameOf(version)] });
      }
      return runs;
    },
    async work(passes: Record<string, number>, machines = MACHINES) {
      await ingestRecords(db, reporter, await team.runs(passes, machines));
      await team.settle();
    },
    async settle() {
      await aggregate(db);
      await advanceRollouts(db);
    },
    rollouts: async () => (await listRollouts(db, curator, "team")).rollouts,
    /** The oldest first. */
    story: async () =>
      (await team.rollouts()).reverse().map((one) => `${nameOf(one.version)} for ${nameOf(one.against)}: ${one.state}`),
    decide: (id: number, action, rest = {}) =>
      decideRollout(db, curator, "team", id, { action, reason: "As agreed.", ...rest }),
  };
  await team.publish("one");
  await team.set({ feed: "admitted", rolloutShare: 0.5, ...policy });
  return team;
}
