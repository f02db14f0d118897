import type { Db } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { today } from "@/lib/common/days";
import { sha256 } from "@/lib/common/digest";
import { deploymentFor } from "@/lib/gate/deployments/find-deployment";
import { addException, savePolicy } from "@/lib/gate/deployments/save-policy";
import { assignmentOf, drawnFor } from "@/lib/machines/assignment";
import { reportInventory } from "@/lib/machines/report-inventory";
import { newReporter } from "./people";

const AGENTS = ["claude-code", "claude-code", "codex", "opencode"];
export const SAMPLE_MACHINES = Array.from(
  { length: 14 },
  (_, at) => `sample-machine-${String(at + 1).padStart(2, "0")}`,
);
const BEHIND = 2;
export const FOLLOWED = "research";

/** Machines that follow a deployment, and a ban that has reached all but two of them. */
export async function seedMachines(db: Db, admin: Actor): Promise<void> {
  await savePolicy(db, admin, FOLLOWED, { enforce: "block", reason: "Sample: turn held-back skills off" });
  const common = await assignmentOf(db, await deploymentFor(db, admin, FOLLOWED));
  const { skills } = common.assignment;
  const banned = skills.find(({ id }) => id.startsWith("sample-community/"));
  if (banned)
    await addException(db, admin, FOLLOWED, {
      action: "block",
      skill: banned.id,
      version: "all",
      reason: "Sample: its source is no longer kept up.",
    });
  const fleet = await newReporter(db, admin, "Sample machines");
  for (const [at, machine] of SAMPLE_MACHINES.entries()) {
    const [number, drawn] = [at + 1, drawnFor(common, machine, today())];
    const synced = skills
      .filter((skill) => skill !== banned || number > SAMPLE_MACHINES.length - BEHIND)
      .map((skill) => drawn.get(skill.name) ?? skill)
      .map(({ name, version }) => ({ name, digest: version, synced: true }));
    const own = ["sample-standup-notes", "sample-team-lint"]
      .slice(0, number % 3)
      .map((name) => ({ name, digest: sha256(name), synced: false }));
    const installed = [...synced, ...own].map((skill) => ({ ...skill, origin: "user" as const, off: false }));
    const agent = AGENTS[number % AGENTS.length] as string;
    await reportInventory(db, fleet, machine, {
      agent,
      deployment: FOLLOWED,
      skills: installed,
    });
  }
}
