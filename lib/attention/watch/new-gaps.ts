import type { Db } from "@/db/connection";
import { SYSTEM } from "@/lib/accounts/actor";
import { sha256 } from "@/lib/common/digest";
import { plural, quote } from "@/lib/common/text";
import { deploymentsFor } from "@/lib/gate/deployments/find-deployment";
import { gapReport } from "@/lib/gate/gaps/gap-report";
import { type Findings, openAlertsOf, reconcile } from "./reconcile";

const GAP = { days: 7, leastCalls: 5, mostOpen: 10 };

interface GapDetails {
  deploymentId: number;
  /** Digests of its commonest queries. A topic's name shifts as queries come, so these say which gap it is. */
  queries: string[];
}

export async function watchNewGaps(db: Db): Promise<void> {
  const open = await openAlertsOf(db, "new_gap");
  const [wanted, lasting] = [[] as Findings["wanted"], [] as string[]];
  for (const { id, name } of await deploymentsFor(db, SYSTEM)) {
    const { clusters } = await gapReport(db, SYSTEM, name, { days: GAP.days });
    const own = open.filter(({ details }) => (details as GapDetails).deploymentId === id);
    const [fresh, known] = [[] as Findings["wanted"], new Set<string>()];
    for (const { topic, count, queries } of clusters.filter(({ kind }) => kind === "write")) {
      const details: GapDetails = { deploymentId: id, queries: queries.map(({ query }) => sha256(query).slice(0, 16)) };
      const told = own.filter((alert) =>
        (alert.details as GapDetails).queries.some((one) => details.queries.includes(one)),
      );
      for (const { subject } of told) known.add(subject);
      if (told.length > 0 || count < GAP.leastCalls) continue;
      fresh.push({
        subject: `${id} ${details.queries[0]}`,
        summary: `No skill matches ${plural(count, "request")} about ${quote(topic)}, made in ${GAP.days} days in the deployment ${quote(name)}.`,
        path: `/deployments/${encodeURIComponent(name)}/gaps`,
        details,
      });
    }
    lasting.push(...known);
    wanted.push(...fresh.slice(0, Math.max(0, GAP.mostOpen - known.size)));
  }
  await reconcile(db, "new_gap", {
    wanted,
    lasting,
    because: `A skill matches it now, or nobody asked for ${GAP.days} days.`,
  });
}
