import { createHash } from "node:crypto";
import { json } from "node:stream/consumers";
import type { Db } from "@/db/connection";
import { knownMigrations } from "@/db/migrate";
import type { Actor } from "@/lib/accounts/actor";
import { countRequest, flushUsage } from "@/lib/accounts/keys/usage";
import { invite } from "@/lib/accounts/people/invitations";
import { issuePasswordReset } from "@/lib/accounts/sign-in/passwords";
import { signIn } from "@/lib/accounts/sign-in/sessions";
import { takeLogs } from "@/lib/agents/telemetry/take-logs";
import { reviewFinding } from "@/lib/catalog/review/review-finding";
import { importGood, versions } from "@/lib/catalog/testing/catalog";
import { parseDay } from "@/lib/common/days";
import { parse } from "@/lib/common/parse";
import { renameSkill } from "@/lib/curation/housekeeping";
import { seedSampleEvaluation } from "@/lib/demo/sample-evaluation";
import { credentialsOf } from "@/lib/demo/sample-people";
import { SAMPLE_SKILL } from "@/lib/demo/sample-steps";
import { keepTasksOf } from "@/lib/evaluations/server/review-suite";
import { saveBattery } from "@/lib/gate/battery/saved-batteries";
import { findDeployment } from "@/lib/gate/deployments/find-deployment";
import { packaged } from "@/lib/gate/feed/packaged";
import { approveForFeed, reviewFeed } from "@/lib/gate/feed/review-feed";
import { attachScan } from "@/lib/gate/feed/scans";
import { recordCalls } from "@/lib/gate/query-log/record-calls";
import { currentSnapshot } from "@/lib/gate/snapshot/current-snapshot";
import { listSkills } from "@/lib/leaderboard/list-skills";
import { listQuerySchema } from "@/lib/leaderboard/schemas";
import { AWKWARD, fillSample, sampleAdmin } from "@/lib/maintenance/testing/sample";
import { readReport } from "@/lib/quality/ratings/reports";
import { aggregate } from "@/lib/runs/aggregation/aggregate";
import { ingestRecords } from "@/lib/runs/ingest";
import { issueReceipt } from "@/lib/runs/receipts/issue-receipt";
import { listOf } from "@/lib/trials/intake/file-evidence";
import { ingestTasks } from "@/lib/trials/intake/ingest-tasks";
import { setPrice } from "@/lib/trials/prices";
import { setDomain } from "@/lib/trials/set-domain";

const SKILL = "sample/invoice-summary";
const AS_OF = "2026-12-01";
const DAY = parseDay(AS_OF) as number;
const ORIGIN = "http://localhost:3000";

export async function signInAsCurator(db: Db) {
  return signIn(db, new Headers({ host: new URL(ORIGIN).host }), await credentialsOf(db, "curator"));
}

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

async function fillEvaluations(db: Db, admin: Actor) {
  const [owner, name] = SAMPLE_SKILL.split("/");
  await importGood(db, { name }, { owner });
  await seedSampleEvaluation(db, admin);
  await keepTasksOf(db, admin, 1, SAMPLE_SKILL);
  await ingestTasks(db, admin, listOf([{ task: "sample-0", skills: [SKILL], prompt: AWKWARD }]));
  await setDomain(db, admin, SKILL, { domain: "finance" });
  await setPrice(db, admin, { model: "sample-model", inputUsd: 0.3, outputUsd: 1.5 });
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
  for (const fill of [fillAccounts, fillCatalog, fillEvaluations, fillGate]) await fill(db, admin);
  await aggregate(db);
  const at = "2026-11-30T12:00:00.000Z";
  const attributes = { "session.id": "sample", "prompt.id": "sample", "skill.name": "listed" };
  await takeLogs(db, admin, [{ name: "skill_activated", at: Date.parse(at), attributes }]);
  const late = { id: "sample-late", skill: SKILL, at, success: false, rating: 2, totalTokens: 4321, model: "sample" };
  await ingestRecords(db, admin, [late]);
}

/** What a user would check after an upgrade, read with the key that they had before it. */
export async function sampleFigures(db: Db) {
  const admin = await sampleAdmin(db);
  await aggregate(db);
  const { globalP90, skills } = await listSkills(db, admin, parse(listQuerySchema, { sort: "results", asOf: AS_OF }));
  const { minQuality, topK } = (await findDeployment(db, "production")).policy;
  return {
    globalP90,
    policy: { minQuality, topK },
    skills: skills.map(({ id, executionScore, executionSampleSize, avgRating, avgTokens, quality, delta }) => ({
      id,
      executionScore,
      executionSampleSize,
      avgRating,
      avgTokens,
      composite: quality?.composite ?? null,
      delta,
    })),
  };
}

export const sampleReceipt = async (db: Db) => json(await issueReceipt(db, await sampleAdmin(db), SKILL, DAY));

export const migrationDigests = () =>
  knownMigrations().map((statements) => createHash("sha256").update(statements.join("\n")).digest("hex"));
