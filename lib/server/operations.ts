import { accountsApi } from "@/lib/accounts/api";
import { agentsApi } from "@/lib/agents/api";
import type { Operation } from "@/lib/api/operation";
import { catalogApi } from "@/lib/catalog/api";
import { curationApi } from "@/lib/curation/api";
import { rankingApi } from "@/lib/gate/api";
import { leaderboardApi } from "@/lib/leaderboard/api";
import { operationsApi } from "@/lib/maintenance/api";
import { executionsApi } from "@/lib/runs/api";
import { evaluationsApi } from "@/lib/trials/api";

export const ALL_OPERATIONS: Operation[] = [
  executionsApi,
  leaderboardApi,
  accountsApi,
  curationApi,
  catalogApi,
  rankingApi,
  evaluationsApi,
  agentsApi,
  operationsApi,
].flatMap((api) => Object.values<Operation>(api));
