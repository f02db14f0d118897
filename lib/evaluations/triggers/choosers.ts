import { AppError } from "@/lib/common/errors";
import { quote } from "@/lib/common/text";
import type { Price } from "@/lib/trials/prices";
import { agentNamed } from "../agents/agent-name";
import type { Settings } from "../settings";

/** An agent may look around before it loads a skill. After this many turns it has chosen to go without. */
export const TURNS_TO_CHOOSE = 3;
/** Assumed: a client's own instructions and tools. */
export const CLIENT_CHARS = 60_000;

export const turnsToChoose = ({ maxTurns }: Settings): number => Math.min(maxTurns, TURNS_TO_CHOOSE);

/** Refuses solvers whose choice could not be seen, or whose cost could not be counted. */
export function checkChoosers({ solvers, maxUsd }: Settings, prices: Price[]): void {
  for (const solver of solvers) {
    const { kind, model } = agentNamed(solver);
    if (kind === "command")
      throw new AppError("invalid", "A command does not say which skill it loads. Use a model, claude-code or codex.");
    if (maxUsd && !prices.some((price) => price.model === model))
      throw new AppError(
        "invalid",
        `${quote(solver)} is stopped before it reports its cost. A budget in money needs its model named, as ${kind}:MODEL, and a price for that.`,
      );
  }
}
