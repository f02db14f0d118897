import { APICallError } from "ai";
import { isAppError, messageOf } from "@/lib/common/errors";
import { collectStream } from "./collect-stream";
import { patientFetch } from "./patient-fetch";
import { type Call, type Model, type Reply, withSignatures } from "./protocols";

const DEFAULT_SILENCE_MS = 600_000;
/** A reply that never ends is given this many times the silence. */
const LONGEST_REPLY = 6;

/** Give it as `providerOptions`: how long the provider may go without sending any of its reply. */
export const patience = (ms: number): Call["providerOptions"] & object => ({ patience: { ms } });

export type Connect = (send: typeof fetch) => Promise<Model>;

/** Such a status stands for a fault that the provider gave no status to. */
export const BROKE_OFF = 200;
export const SILENT = 408;

function fault(statusCode: number, message: string, isRetryable: boolean, headers?: Headers): APICallError {
  const responseHeaders = headers && Object.fromEntries(headers);
  return new APICallError({ message, statusCode, isRetryable, responseHeaders, url: "", requestBodyValues: {} });
}

function wordsOf(error: unknown): string {
  if (typeof error !== "object" || error === null || error instanceof Error) return messageOf(error);
  const { message, error: inner } = error as { message?: unknown; error?: unknown };
  return typeof message === "string" ? message : inner ? wordsOf(inner) : JSON.stringify(error);
}

function errorIn(body: string): unknown {
  try {
    const reply = JSON.parse(body);
    return reply.error ?? reply.choices?.[0]?.error;
  } catch {
    return undefined;
  }
}

/** One try, streamed where the endpoint streams. Anything but a finished reply is an APICallError. */
export async function callModel(connect: Connect, call: Call, streams: boolean): Promise<Reply> {
  const silenceMs = Number(call.providerOptions?.patience?.ms ?? DEFAULT_SILENCE_MS);
  const gaveUp = new AbortController();
  const giveUpAfter = (ms: number, words: string): NodeJS.Timeout =>
    setTimeout(() => gaveUp.abort(fault(SILENT, `${words} ${ms / 1000} s.`, false)), ms);
  const silence = giveUpAfter(silenceMs, "It sent nothing for");
  const longest = giveUpAfter(LONGEST_REPLY * silenceMs, "It was still replying after");
  const abortSignal = AbortSignal.any([gaveUp.signal, ...(call.abortSignal ? [call.abortSignal] : [])]);
  // Nothing is kept at OpenAI, so each turn carries the whole conversation, as it does elsewhere.
  const options = { ...call, abortSignal, providerOptions: { openai: { store: false } } };
  const seen: { headers?: Headers; whole?: string } = {};
  const send: typeof fetch = async (input, init) => {
    const response = await patientFetch()(input, init);
    if (!response.ok) return response;
    seen.headers = response.headers;
    if (streams && response.headers.get("content-type")?.includes("event-stream")) return response;
    const body = await response.text();
    const error = errorIn(body);
    if (error) throw new Error(wordsOf(error));
    if (streams && body.trimStart().startsWith("{")) {
      seen.whole = body;
      throw new Error("It does not stream.");
    }
    return new Response(body);
  };
  const streamed = async (): Promise<Reply> =>
    collectStream((await (await connect(send)).doStream(options)).stream, () => silence.refresh());
  const whole = async (error: unknown): Promise<Reply> => {
    if (seen.whole === undefined) throw error;
    return (await connect(async () => new Response(seen.whole))).doGenerate(options);
  };
  try {
    const reply = await (streams ? streamed().catch(whole) : (await connect(send)).doGenerate(options));
    const { unified, raw } = reply.finishReason;
    if (unified === "error" || raw === "error") throw new Error(`Its finish reason was ${JSON.stringify(raw)}.`);
    return withSignatures(reply);
  } catch (error) {
    call.abortSignal?.throwIfAborted();
    const isRefusal = APICallError.isInstance(error) && (error.statusCode ?? 0) >= 400;
    if (isRefusal || isAppError(error)) throw error;
    gaveUp.signal.throwIfAborted();
    throw seen.headers ? fault(BROKE_OFF, wordsOf(error), true, seen.headers) : error;
  } finally {
    clearTimeout(silence);
    clearTimeout(longest);
  }
}
