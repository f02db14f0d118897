import { createHash } from "node:crypto";
import type { telemetryEvents } from "@/db/schema/agents";
import { DAY_MS } from "@/lib/common/days";
import { skillNameProblem } from "@/lib/common/skill-id";
import { storable } from "@/lib/common/text";
import { amount, count, type Fields, text, time } from "@/lib/runs/transcripts/event";
import type { Turn } from "@/lib/runs/transcripts/turn";
import { newTurn } from "@/lib/runs/transcripts/turn";
import type { LogRecord } from "./otlp";

/** What Claude Code calls any skill that is not Anthropic's own, unless told to name it. */
export const UNNAMED_SKILL = "custom_skill";
export const UNNAMED_ADVICE =
  "Set OTEL_LOG_TOOL_DETAILS=1, or Claude Code reports every skill of yours as custom_skill.";

const LARGEST_COUNT = 1e9;

export type TelemetryEvent = Omit<typeof telemetryEvents.$inferSelect, "keyId" | "receivedAt">;

const digest = (...parts: unknown[]): string =>
  createHash("sha256").update(JSON.stringify(parts)).digest("base64url").slice(0, 22);

function skillOf(attributes: Fields): string {
  const [name, plugin] = [text(attributes["skill.name"]) ?? "", text(attributes["plugin.name"])];
  const isInPlugin = plugin && plugin !== "third-party" && name !== UNNAMED_SKILL && !name.includes(":");
  return storable(isInPlugin ? `${plugin}:${name}` : name);
}

/**
 * The few attributes that are kept of a skill or API event; who the user is and what they wrote are not among them.
 * Null for any other event, and a reason for one that cannot be used.
 */
export function readEvent({
  name,
  at,
  attributes,
}: LogRecord): { promptId: string; event: TelemetryEvent } | string | null {
  const kind = text(name)?.replace(/^claude_code\./, "");
  if (kind !== "skill_activated" && kind !== "api_request") return null;
  const skill = kind === "skill_activated" ? skillOf(attributes) : null;
  const promptId = text(attributes["prompt.id"]);
  // Requests outside any prompt are routine: titles, quota checks.
  if (!promptId) return skill === null ? null : "A skill_activated event has no prompt.id. Update Claude Code.";
  const problem = skill === null ? null : skillNameProblem(skill);
  if (problem) return `skill.name ${problem}.`;
  const endedAt = time(attributes["event.timestamp"]) ?? at;
  if (endedAt <= 0 || endedAt > Date.now() + DAY_MS) return "An event has no time, or one more than a day ahead.";
  const counted = (attribute: string): number => Math.min(count(attributes[attribute]), LARGEST_COUNT);
  const facts = {
    startedAt: endedAt - counted("duration_ms"),
    endedAt,
    skill,
    typed: attributes.invocation_trigger === "user-slash",
    model: storable(text(attributes.model)?.slice(0, 200) ?? "") || null,
    inputTokens: counted("input_tokens") + counted("cache_read_tokens") + counted("cache_creation_tokens"),
    outputTokens: counted("output_tokens"),
    costUsd: Math.min(amount(attributes.cost_usd), LARGEST_COUNT),
  };
  const id = digest(facts, attributes["event.sequence"], attributes.request_id);
  return { promptId, event: { turn: digest(attributes["session.id"], promptId), id, ...facts } };
}

/** The turn as its transcript would give it, so that both make the same runs. */
export function turnOf(promptId: string, events: TelemetryEvent[]): Turn {
  const inOrder = events.toSorted((a, b) => a.startedAt - b.startedAt);
  const requests = inOrder.filter(({ skill }) => skill === null);
  return {
    ...newTurn(promptId),
    endedAt: events.reduce((latest, { endedAt }) => Math.max(latest, endedAt), 0),
    requests: requests.map(({ inputTokens, outputTokens, costUsd, model }) => ({
      inputTokens,
      outputTokens,
      cacheReadTokens: 0,
      costUsd,
      model: model ?? undefined,
    })),
    activations: inOrder.flatMap(({ skill, typed, startedAt: at }) => {
      // The request that asked for the skill is the last to start before it, though it may be logged after.
      const asker = requests.findLastIndex(({ startedAt }) => startedAt < at);
      return skill === null
        ? []
        : [
            {
              skill,
              at,
              invokedBy: typed ? ("user" as const) : ("model" as const),
              from: typed ? asker + 1 : Math.max(asker, 0),
            },
          ];
    }),
  };
}
