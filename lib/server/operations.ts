import { accountsApi } from "@/lib/accounts/api";
import { agentsApi } from "@/lib/agents/api";
import { alertsApi } from "@/lib/alerts/api";
import type { Operation } from "@/lib/api/operation";
import { catalogApi } from "@/lib/catalog/api";
import { curationApi } from "@/lib/curation/api";
import { evaluationsApi } from "@/lib/evaluations/server/api";
import { gateApi } from "@/lib/gate/api";
import { leaderboardApi } from "@/lib/leaderboard/api";
import { machinesApi } from "@/lib/machines/api";
import { maintenanceApi } from "@/lib/maintenance/api";
import { overlapsApi } from "@/lib/overlaps/api";
import { rolloutsApi } from "@/lib/rollouts/api";
import { runsApi } from "@/lib/runs/api";
import { trialsApi } from "@/lib/trials/api";
import { uploadsApi } from "@/lib/uploads/api";

export const ALL_OPERATIONS: Operation[] = [
  runsApi,
  leaderboardApi,
  overlapsApi,
  alertsApi,
  accountsApi,
  curationApi,
  catalogApi,
  gateApi,
  evaluationsApi,
  trialsApi,
  uploadsApi,
  agentsApi,
  machinesApi,
  rolloutsApi,
  maintenanceApi,
].flatMap((api) => Object.values<Operation>(api));
