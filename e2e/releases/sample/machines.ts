import type { Db } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { takeSightings } from "@/lib/agents/uses/take-sightings";
import { importGood } from "@/lib/catalog/testing/catalog";
import { sha256 } from "@/lib/common/digest";
import { newReporter } from "@/lib/demo/people";
import { addException, savePolicy } from "@/lib/gate/deployments/save-policy";
import { assignmentFor } from "@/lib/machines/assignment";
import { registerMachine } from "@/lib/machines/register";
import { reportInventory } from "@/lib/machines/report-inventory";
import { decideRollout } from "@/lib/rollouts/decide";
import { listRollouts } from "@/lib/rollouts/list-rollouts";

const DEPLOYMENT = "sample-team";
const TRIED = "sample/tried";

/** One rollout that was promoted, one that was rolled back, and one that runs. */
async function fillRollouts(db: Db, admin: Actor) {
  const publish = (edition: string) => importGood(db, { name: "tried", extra: edition }, { owner: "sample" });
  await publish("Sample: the first edition.");
  const policy = { minQuality: 0.6, feed: "admitted", enforce: "block", suggestions: true, rolloutShare: 0.5 };
  await savePolicy(db, admin, DEPLOYMENT, policy);
  for (const action of ["promote", "roll_back", "extend"]) {
    await publish(`Sample: an edition to ${action}.`);
    const [{ id }] = (await listRollouts(db, admin, DEPLOYMENT)).rollouts;
    await decideRollout(db, admin, DEPLOYMENT, id, { action, reason: "Sample: as agreed." });
  }
}

/** A machine that follows a deployment, and uses of today: only those count as live reporting. */
export async function fillMachines(db: Db, admin: Actor) {
  await fillRollouts(db, admin);
  const reason = "Sample: not for this team.";
  await addException(db, admin, DEPLOYMENT, { action: "block", skill: "sample/renamed", version: "all", reason });
  const [reporter, machine, agent] = [await newReporter(db, admin, "Sample machines"), "sample-machine", "codex"];
  await registerMachine(db, reporter, { id: machine, agent, following: true });
  const { skills } = (await assignmentFor(db, reporter, DEPLOYMENT, { machine })).assignment;
  const installed = [
    ...skills.map(({ name, version }) => ({ name, digest: version, synced: true })),
    { name: "sample-own", digest: sha256("sample-own"), synced: false },
  ].map((skill) => ({ ...skill, origin: "user", off: false }));
  await reportInventory(db, reporter, machine, { agent, deployment: DEPLOYMENT, skills: installed });

  const [at, { version }] = [new Date().toISOString(), skills.find(({ id }) => id === TRIED)];
  const use = { skill: TRIED, version, at, machine, agent, source: "agent", invokedBy: "model", asked: "before" };
  await takeSightings(db, reporter, {
    uses: [
      { ...use, id: "sample-judged", success: true, decidedBy: "agent", totalTokens: 9000, inheritedTokens: 4000 },
      { ...use, id: "sample-interrupted", success: null, interrupted: true },
      { ...use, id: "sample-blocked", skill: "sample/renamed", version: null, success: null, invokedBy: "user" },
    ],
    failedLoads: [{ id: "sample-failed", skill: TRIED, at }],
  });
}
