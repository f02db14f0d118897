import http from "node:http";
import https from "node:https";
import { Webhook } from "standardwebhooks";
import { messageOf } from "@/lib/common/errors";
import { checkedLookup, webhookUrl } from "./address";

export const TIMEOUT_MS = 10_000;

export interface Attempt {
  delivered: boolean;
  /** Whether the receiver said anything at all. */
  answered: boolean;
  outcome: string;
}

function send(url: URL, headers: http.OutgoingHttpHeaders, body: string, signal: AbortSignal): Promise<number> {
  return new Promise((resolve, reject) => {
    const options = { method: "POST", headers, signal, agent: false, lookup: checkedLookup() };
    (url.protocol === "https:" ? https : http)
      .request(url, options, (response) => {
        resolve(response.statusCode ?? 0);
        // Never read, so that a webhook cannot be used to read another service.
        response.destroy();
      })
      .on("error", reject)
      .end(body);
  });
}

/** One signed POST. It never throws, and follows no redirect. */
export async function post(
  { url, secret }: { url: string; secret: string },
  { messageId, body }: { messageId: string; body: string },
  timeoutMs = TIMEOUT_MS,
): Promise<Attempt> {
  const [now, signal] = [new Date(), AbortSignal.timeout(timeoutMs)];
  const headers = {
    "content-type": "application/json",
    "user-agent": "Skillgauge",
    "webhook-id": messageId,
    "webhook-timestamp": Math.floor(now.getTime() / 1000),
    "webhook-signature": new Webhook(secret).sign(messageId, now, body),
  };
  try {
    const status = await send(webhookUrl(url), headers, body, signal);
    const hint = status >= 300 && status < 400 ? ", a redirect, which is not followed" : "";
    return { delivered: status >= 200 && status < 300, answered: true, outcome: `It answered ${status}${hint}.` };
  } catch (error) {
    const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error).trim();
    const outcome = signal.aborted ? `No answer within ${timeoutMs / 1000} s.` : `It could not be reached: ${cause}.`;
    return { delivered: false, answered: false, outcome };
  }
}
