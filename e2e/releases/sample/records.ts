import type { Db } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { listAlerts } from "@/lib/alerts/read-alerts";
import { listWebhooks } from "@/lib/alerts/webhooks/manage";
import { bodyOf, newsOf } from "@/lib/alerts/webhooks/messages";
import { getEvaluation, listEvaluations } from "@/lib/evaluations/server/report";
import { deploymentsFor } from "@/lib/gate/deployments/find-deployment";
import { listMachines } from "@/lib/machines/list-machines";
import { listOverlaps } from "@/lib/overlaps/list-overlaps";
import { listRollouts } from "@/lib/rollouts/list-rollouts";
import { listUploads } from "@/lib/uploads/list-uploads";
import { withdrawUpload } from "@/lib/uploads/withdraw";
import { ORIGIN } from "./names";

const pick = (from: object, ...names: string[]) => Object.fromEntries(names.map((name) => [name, from[name]]));

/** Looking at a withdrawal builds each run again from the JSON of the rows and live reports that would be left. */
async function uploads(db: Db, admin: Actor) {
  const found = [];
  for (const upload of (await listUploads(db, admin)).uploads) {
    const look = upload.withdrawnAt ? {} : await withdrawUpload(db, admin, upload.id, { look: true });
    found.push({ ...upload, withdrawal: pick(look, "removed", "kept") });
  }
  return found;
}

/** A report is worked out from the stored steps each time. */
async function evaluations(db: Db, admin: Actor) {
  const found = [];
  for (const { id } of await listEvaluations(db, admin, {})) found.push(await getEvaluation(db, admin, id));
  return found.map(({ skills, ...report }) => ({
    ...pick(report, "id", "kind", "status", "settings", "spent", "recall", "precision", "proof", "patch", "proposal"),
    skills: skills.map((skill) => pick(skill, "id", "version", "finished", "delta", "pickUp", "agreement")),
  }));
}

async function rollouts(db: Db, admin: Actor) {
  const found = [];
  for (const { name } of await deploymentsFor(db, admin)) found.push(...(await listRollouts(db, admin, name)).rollouts);
  return found.map((one) => pick(one, "id", "skill", "version", "against", "share", "state", "reason", "dueAt"));
}

/** Each as a webhook's receiver is told of it. */
async function alerts(db: Db, admin: Actor) {
  return (await listAlerts(db, admin)).alerts.map((alert) => {
    const { timestamp, ...message } = JSON.parse(bodyOf(newsOf("alert.opened", alert), "json", ORIGIN));
    return { ...message, timestamp: typeof timestamp };
  });
}

/** Stored records as their readers give them, less what changes with the day or may be reworded. */
export async function sampleRecords(db: Db, admin: Actor) {
  const records = {
    uploads: await uploads(db, admin),
    evaluations: await evaluations(db, admin),
    // Before the rollouts: listing one that has become overdue opens an alert.
    alerts: await alerts(db, admin),
    rollouts: await rollouts(db, admin),
    webhooks: (await listWebhooks(db, admin)).webhooks,
    machines: (await listMachines(db, admin)).machines.map((one) => pick(one, "id", "agent", "deployment")),
    overlaps: (await listOverlaps(db, admin, { limit: 50, offset: 0 })).pairs
      .map(({ kind, skills }) => `${kind} ${skills}`)
      .sort(),
  };
  return JSON.parse(JSON.stringify(records));
}
