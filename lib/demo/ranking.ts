import type { Db } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { today } from "@/lib/common/days";
import { seededRandom } from "@/lib/common/random";
import { gateOf } from "@/lib/core/gate/gate";
import { PRESETS, presetPolicy } from "@/lib/core/gate/policy";
import { decide } from "@/lib/core/gate/rank";
import { saveBattery } from "@/lib/gate/battery/saved-batteries";
import type { Deployment } from "@/lib/gate/deployments/find-deployment";
import { savePolicy } from "@/lib/gate/deployments/save-policy";
import { approveForFeed, reviewFeed } from "@/lib/gate/feed/review-feed";
import { type Call, recordCalls } from "@/lib/gate/query-log/record-calls";
import { currentSnapshot } from "@/lib/gate/snapshot/current-snapshot";
import { matchesFor } from "@/lib/gate/snapshot/snapshot";

/** Invented tasks, each with about how often it is asked in a week. */
const QUERIES: [string, number][] = [
  ["extract the tables from this PDF into CSV", 22],
  ["review this pull request for bugs", 25],
  ["why is this SQL query slow", 18],
  ["triage the production incident", 12],
  ["roll back the bad release", 6],
  ["write release notes from the merged pull requests", 9],
  ["remove duplicate rows from a messy spreadsheet", 10],
  ["find leaked secrets in the repository", 7],
  ["this browser test is flaky", 9],
  ["search the service logs for this error", 11],
  ["shrink our Docker image", 5],
  ["plan a schema migration without downtime", 6],
  ["generate an API client from the OpenAPI document", 4],
  ["draw a chart for this data set", 4],
  ["translate the interface strings", 3],
  ["forecast next quarter's sales", 3],
  ["write minutes from the meeting transcript", 4],
  ["scrape prices from these shop pages", 5],
  ["scrape a competitor's product prices", 2],
  ["free disk space on the build server", 4],
  ["suggest keywords for a blog post", 2],
  ["write a commit message for the staged changes", 5],
  ["provision a Kubernetes cluster", 6],
  ["upgrade the Kubernetes cluster's nodes", 3],
  ["Kubernetes cluster autoscaling is stuck", 2],
  ["renew an expiring TLS certificate", 4],
  ["the TLS certificate chain is incomplete", 2],
  ["reconcile supplier invoices with purchase orders", 3],
  ["which supplier invoices are overdue", 2],
];

export async function seedRanking(db: Db, admin: Actor): Promise<void> {
  await savePolicy(db, admin, "production", { minQuality: PRESETS.standard, reason: "Sample: the first policy" });
  const production = await savePolicy(db, admin, "production", {
    minQuality: 0.7,
    floors: { safety: 0.5 },
    reason: "Sample: tightened after a review",
  });
  const research = await savePolicy(db, admin, "research", { minQuality: PRESETS.research, topK: 5, feed: "admitted" });
  await savePolicy(db, admin, "regulated", { ...presetPolicy("regulated"), minExecutionScore: 60, refuseHurts: true });
  await ask(db, production, 1);
  await ask(db, research, 0.3);
  await saveBattery(
    db,
    admin,
    "production",
    "sample-core-tasks",
    QUERIES.slice(0, 12)
      .map(([query]) => query)
      .join("\n"),
  );
  const approved = (await reviewFeed(db, admin, "production")).awaiting.slice(0, -4).map(({ id }) => id);
  if (approved.length > 0) await approveForFeed(db, admin, "production", { skills: approved });
}

/** Thirty days of calls, each with the outcome that the gate really gives it. */
async function ask(db: Db, deployment: Deployment, volume: number): Promise<void> {
  const snapshot = await currentSnapshot(db);
  const random = seededRandom(deployment.id);
  const calls = QUERIES.flatMap(([query, weekly]) => {
    const { outcome } = decide(gateOf(deployment.policy), matchesFor(snapshot, query));
    return Array.from({ length: 30 }, (_, age): Call[] => {
      const day = today() - age;
      const isWeekend = (day + 5) % 7 < 2;
      const count = Math.floor((weekly / 3) * volume * (isWeekend ? 0.4 : 1) * random() + random());
      return Array(count).fill({ query, candidates: null, outcome, day });
    }).flat();
  });
  await recordCalls(db, deployment.id, calls);
}
