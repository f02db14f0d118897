import type { Db } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { actorOfKey } from "@/lib/accounts/key-actor";
import { createKey } from "@/lib/accounts/keys/create-key";
import { sha256 } from "@/lib/common/digest";
import { deploymentFor } from "@/lib/gate/deployments/find-deployment";
import { addException, savePolicy } from "@/lib/gate/deployments/save-policy";
import { assignmentOf } from "@/lib/machines/assignment";
import { reportInventory } from "@/lib/machines/report-inventory";

const AGENTS = ["claude-code", "claude-code", "codex", "opencode"];
const MACHINES = 14;
const BEHIND = 2;
const DEPLOYMENT = "research";

/** Machines that follow a deployment, and a ban that has reached all but two of them. */
export async function seedMachines(db: Db, admin: Actor): Promise<void> {
  await savePolicy(db, admin, DEPLOYMENT, { enforce: "block", reason: "Sample: turn held-back skills off" });
  const { skills } = (await assignmentOf(db, await deploymentFor(db, admin, DEPLOYMENT))).assignment;
  const banned = skills.find(({ id }) => id.startsWith("sample-community/"));
  if (banned)
    await addException(db, admin, DEPLOYMENT, {
      action: "block",
      skill: banned.id,
      version: "all",
      reason: "Sample: its source is no longer kept up.",
    });
  const fleet = await actorOfKey(db, (await createKey(db, admin, { name: "Sample machines", role: "reporter" })).key);
  for (let number = 1; number <= MACHINES; number++) {
    const synced = skills
      .filter((skill) => skill !== banned || number > MACHINES - BEHIND)
      .map(({ name, version }) => ({ name, digest: version, synced: true }));
    const own = ["sample-standup-notes", "sample-team-lint"]
      .slice(0, number % 3)
      .map((name) => ({ name, digest: sha256(name), synced: false }));
    const installed = [...synced, ...own].map((skill) => ({ ...skill, origin: "user" as const, off: false }));
    const agent = AGENTS[number % AGENTS.length] as string;
    await reportInventory(db, fleet, `sample-machine-${String(number).padStart(2, "0")}`, {
      agent,
      deployment: DEPLOYMENT,
      skills: installed,
    });
  }
}
