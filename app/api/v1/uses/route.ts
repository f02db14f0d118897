import { apiRoute } from "@/app/_edge/api-route";
import { agentsApi } from "@/lib/agents/api";
import { takeSightings } from "@/lib/agents/uses/take-sightings";

export const POST = apiRoute(agentsApi.uses, async ({ db, actor, json }) => takeSightings(db, actor, await json()));
