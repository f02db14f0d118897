import { wrapLanguageModel } from "ai";
import { AppError } from "@/lib/common/errors";
import { charsOf, cutPromptFault, type Prompted } from "@/lib/model/cut-prompt";
import type { Call, Model, Reply } from "@/lib/model/protocols";
import { type Context, once } from "../context";

/** A solve's own name and inputs, which its turns are stored under. */
export interface SolvePlace {
  name: string;
  dependsOn: unknown;
}

const turnName = (solve: string, turn: number): string => `${solve} ${turn}`;

/** What the model must have read. Providers drop earlier reasoning and signatures themselves. */
function charsIn(prompt: Call["prompt"]): number {
  const texts = prompt.flatMap(({ content }) =>
    typeof content === "string"
      ? content
      : content.map((part) => {
          if (part.type === "tool-call") return JSON.stringify(part.input);
          return part.type === "tool-result" ? JSON.stringify(part.output) : part.type === "text" ? part.text : "";
        }),
  );
  return charsOf(texts.join(" "));
}

/**
 * Stores each sound reply, so that a solve which was stopped pays for none of them again. Its commands run again in the
 * new workspace, and a reply is reused only while they print what they did before.
 */
export function keepingTurns(context: Context, model: Model, place: SolvePlace, onTurn: (ms: number) => void): Model {
  let before: Prompted | undefined;
  return wrapLanguageModel({
    model,
    middleware: {
      specificationVersion: "v3",
      async wrapGenerate({ doGenerate, params: { prompt } }) {
        const name = turnName(place.name, prompt.filter(({ role }) => role === "assistant").length);
        const chars = charsIn(prompt);
        const kept = await once(context, { stage: "turn", name, dependsOn: [place.dependsOn, prompt] }, async () => {
          const start = performance.now();
          const { content, finishReason, usage } = await doGenerate();
          const fault =
            finishReason.unified === "length"
              ? `The reply of ${model.modelId} was cut off at its provider's limit on output or context.`
              : cutPromptFault(model.modelId, { chars, tokens: usage.inputTokens.total }, before);
          if (fault) throw new AppError("unavailable", fault, { wasCut: true });
          const reply = JSON.stringify({ content, finishReason, usage, warnings: [] });
          return { reply, ms: performance.now() - start };
        });
        const reply: Reply = JSON.parse(kept.reply);
        before = { chars, tokens: reply.usage.inputTokens.total };
        onTurn(kept.ms);
        return reply;
      },
    },
  });
}

export function dropTurns({ store, subject, settings }: Context, solve: string): Promise<void> {
  const names = Array.from({ length: settings.maxTurns }, (_, turn) => turnName(solve, turn));
  return store.drop(names.map((name) => ({ skill: subject.id, stage: "turn", name })));
}
