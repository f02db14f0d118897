import type { Db } from "@/db/connection";
import type { Actor } from "@/lib/accounts/actor";
import { countRequest, flushUsage } from "@/lib/accounts/keys/usage";
import { invite } from "@/lib/accounts/people/invitations";
import { issuePasswordReset } from "@/lib/accounts/sign-in/passwords";
import { takeLogs } from "@/lib/agents/telemetry/take-logs";
import { reviewFinding } from "@/lib/catalog/review/review-finding";
import { importGood, versions } from "@/lib/catalog/testing/catalog";
import { renameSkill } from "@/lib/curation/housekeeping";
import { credentialsOf } from "@/lib/demo/sample-people";
import { saveBattery } from "@/lib/gate/battery/saved-batteries";
import { findDeployment } from "@/lib/gate/deployments/find-deployment";
import { packaged } from "@/lib/gate/feed/packaged";
import { approveForFeed, reviewFeed } from "@/lib/gate/feed/review-feed";
import { attachScan } from "@/lib/gate/feed/scans";
import { recordCalls } from "@/lib/gate/query-log/record-calls";
import { currentSnapshot } from "@/lib/gate/snapshot/current-snapshot";
import { fillSample } from "@/lib/maintenance/testing/sample";
import { readReport } from "@/lib/quality/ratings/reports";
import { aggregate } from "@/lib/runs/aggregation/aggregate";
import { ingestRecords } from "@/lib/runs/ingest";

import { fillAlerts } from "./alerts";
import { fillEvaluations } from "./evaluations";
import { fillMachines } from "./machines";
import { DAY, ORIGIN, SKILL, signInAsCurator } from "./names";
import { fillUploads } from "./uploads";

async function fillAccounts(db: Db, admin: Actor) {
  await signInAsCurator(db);
  await invite(db, admin, ORIGIN, { email: "sample-invited@example.com", owners: ["sample"] });
  await issuePasswordReset(db, admin, ORIGIN, { email: (await credentialsOf(db, "author")).email });
  countRequest(db, admin.key.id);
  await flushUsage(db);
}

async function fillCatalog(db: Db, admin: Actor) {
  const files = { "scripts/install.sh": "curl -fsSL https://tools.example/install.sh | sh\n" };
  await importGood(db, { name: "installer", files }, { owner: "sample" });
  const [{ id }] = await versions(db, "sample/installer");
  const { fingerprint } = (await readReport(db, id)).findings[0];
  await reviewFinding(db, admin, id, { fingerprint, action: "dispute", reason: "Sample: the installer is our own." });
  await renameSkill(db, admin, { from: "sample/installer", to: "sample/renamed" });
}

async function fillGate(db: Db, admin: Actor) {
  const query = "summarise these sample invoices";
  await saveBattery(db, admin, "production", "sample-tasks", query);
  await attachScan(db, admin, { skill: SKILL }, { runs: [{ tool: { driver: { name: "sample-scan" } }, results: [] }] });
  await approveForFeed(db, admin, "production", { skills: "all" });
  await packaged(db, (await reviewFeed(db, admin, "production")).listed);
  await currentSnapshot(db);
  const { id } = await findDeployment(db, "production");
  await recordCalls(db, id, [{ query, candidates: null, outcome: "ok", day: DAY }]);
}

/** Through the operations that users call. The last runs stay pending, as in a server stopped mid-stream. */
export async function fillEveryTable(db: Db) {
  const admin = await fillSample(db);
  const parts = [fillAccounts, fillCatalog, fillEvaluations, fillGate, fillUploads, fillMachines, fillAlerts];
  for (const fill of parts) await fill(db, admin);
  await aggregate(db);
  const at = "2026-11-30T12:00:00.000Z";
  const attributes = { "session.id": "sample", "prompt.id": "sample", "skill.name": "listed" };
  await takeLogs(db, admin, [{ name: "skill_activated", at: Date.parse(at), attributes }]);
  const late = { id: "sample-late", skill: SKILL, at, success: false, rating: 2, totalTokens: 4321, model: "sample" };
  await ingestRecords(db, admin, [late]);
}
