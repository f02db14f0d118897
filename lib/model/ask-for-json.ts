import { generateText, type ModelMessage } from "ai";
import { z } from "zod";
import { AppError } from "@/lib/common/errors";
import { patience, SILENT } from "./call-model";
import { type Model, PROVIDER_RETRIES } from "./configured-model";
import { charsOf, cutPromptFault } from "./cut-prompt";
import { jsonCandidates } from "./json-candidates";
import { providerError } from "./provider-error";
import { addUsage, NO_USAGE, type Usage } from "./usage";

export interface Question {
  system: string;
  prompt: string;
  /** How often to ask before giving up on replies that do not fit the schema. */
  attempts?: number;
  /** How long the provider may send nothing. */
  timeoutMs?: number;
  maxOutputTokens?: number;
  signal?: AbortSignal;
}

export interface Answer<T> {
  value: T;
  /** Over all attempts. */
  usage: Usage;
  attempts: number;
}

/**
 * Asks for a value in plain text, since many endpoints have no structured-output mode.
 * Throws an `unavailable` AppError, whose `extra.usage` is what was spent.
 */
export async function askForJson<T>(model: Model, schema: z.ZodType<T>, question: Question): Promise<Answer<T>> {
  const { attempts = 3, timeoutMs = 600_000, maxOutputTokens, signal } = question;
  const shape = JSON.stringify(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }));
  const system = `${question.system}\n\nReply with one JSON value and nothing else. It must fit this JSON Schema:\n${shape}`;
  const messages: ModelMessage[] = [{ role: "user", content: question.prompt }];
  let usage = NO_USAGE;
  let fault = "";
  for (let attempt = 1; attempt <= attempts; attempt++) {
    const last = attempt === attempts;
    const reply = await generateText({
      model,
      system,
      messages,
      maxOutputTokens,
      abortSignal: signal,
      providerOptions: patience(timeoutMs),
      maxRetries: PROVIDER_RETRIES,
    }).catch((error: unknown) => {
      signal?.throwIfAborted();
      const failure = providerError(error, model);
      if (failure.extra.providerStatus === SILENT && !last) return null;
      failure.extra.usage = usage;
      throw failure;
    });
    if (!reply) continue;
    usage = addUsage(usage, reply.usage);
    const chars = charsOf(system + question.prompt);
    const cut = cutPromptFault(model.modelId, { chars, tokens: reply.usage.inputTokens });
    if (cut) throw new AppError("unavailable", cut, { usage });
    // Closing the brackets of a cut-off reply may drop items or digits.
    const cutOff = reply.finishReason === "length";
    const read = readReply(reply.text, schema, !cutOff);
    if ("value" in read) return { value: read.value, usage, attempts: attempt };
    fault = cutOff ? "The reply was cut off; keep it shorter." : read.fault;
    messages.push(
      { role: "assistant", content: reply.text || "(nothing)" },
      { role: "user", content: `That reply could not be used. ${fault}\nSend the whole JSON value again.` },
    );
  }
  const detail = `The model ${model.modelId} gave no usable reply in ${attempts} attempts. ${fault}`;
  throw new AppError("unavailable", detail, { usage });
}

function readReply<T>(text: string, schema: z.ZodType<T>, repair: boolean): { value: T } | { fault: string } {
  let fault: string | undefined;
  for (const candidate of jsonCandidates(text, repair)) {
    const parsed = schema.safeParse(candidate);
    if (parsed.success) return { value: parsed.data };
    fault ??= z.prettifyError(parsed.error).slice(0, 1000);
  }
  return { fault: fault ?? "It held no JSON." };
}
