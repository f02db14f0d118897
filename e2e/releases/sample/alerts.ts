import type { Db } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { addWebhook } from "@/lib/alerts/webhooks/manage";
import { dismissLine } from "@/lib/attention/today/dismissals";
import { listOf } from "@/lib/attention/today/lists";
import { watch } from "@/lib/attention/watch/watch";
import { refreshOverlaps } from "@/lib/overlaps/refresh";
import { aggregate } from "@/lib/runs/aggregation/aggregate";
import { ORIGIN } from "./names";

/** What the jobs make of the rest. No job delivers here, so the webhooks' messages stay waiting. */
export async function fillAlerts(db: Db, admin: Actor) {
  for (const format of ["json", "slack"])
    await addWebhook(db, admin, { url: `https://sample.invalid/${format}`, format }, ORIGIN);
  await aggregate(db);
  await refreshOverlaps(db);
  await watch(db, { everything: true });
  const [line] = (await listOf(db, admin, "overlaps")).keys();
  await dismissLine(db, admin, { section: "overlaps", line, reason: "Sample: both are wanted." });
}
