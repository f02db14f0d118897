import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import proxyAddress from "proxy-addr";
import { AppError, messageOf } from "@/lib/common/errors";
import { ADDRESS_HEADER, ORIGIN_HEADER, PATH_HEADER, TICKET_HEADER } from "@/lib/common/settings/instance";

export type Trust = (address: string, hop: number) => boolean;

/** Which peers may speak for their clients: none, unless SKILLGAUGE_TRUST_PROXY lists them. */
export function trustedProxies(): Trust {
  const listed = (process.env.SKILLGAUGE_TRUST_PROXY ?? "").split(",").map((entry) => entry.trim());
  try {
    return proxyAddress.compile(listed.filter(Boolean));
  } catch (error) {
    throw new AppError("invalid", `SKILLGAUGE_TRUST_PROXY takes addresses, ranges or "loopback": ${messageOf(error)}.`);
  }
}

export const headersOf = (request: IncomingMessage): Headers => new Headers(request.headers as Record<string, string>);

function firstOf(header: string | string[] | undefined): string | undefined {
  return [header].flat()[0]?.split(",")[0]?.trim() || undefined;
}

function originOfRequest(request: IncomingMessage, viaProxy: boolean): URL {
  if (process.env.SKILLGAUGE_PUBLIC_URL) return new URL(process.env.SKILLGAUGE_PUBLIC_URL);
  const secure = viaProxy && firstOf(request.headers["x-forwarded-proto"]) === "https";
  const host = (viaProxy && firstOf(request.headers["x-forwarded-host"])) || request.headers.host || "";
  const origin = `${secure ? "https" : "http"}://${host}`;
  // The origin goes into commands that people copy, so it may hold nothing that a shell would read.
  return new URL(/^[\w.:[\]-]+$/.test(host) && URL.canParse(origin) ? origin : "http://127.0.0.1");
}

function contentSecurityPolicy(dev: boolean): string {
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${randomBytes(16).toString("base64")}'${dev ? " 'unsafe-eval'" : ""}`,
    // Charts and bars are sized by style attributes, which cannot carry a nonce.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join("; ");
}

/** Settles who is calling and from where, and sets the security headers, before the app sees the request. */
export function prepareRequest(request: IncomingMessage, response: ServerResponse, trust: Trust, dev: boolean): void {
  const origin = originOfRequest(request, trust(request.socket.remoteAddress ?? "", 0));
  const address = proxyAddress(request, trust) ?? "unknown";
  const policy = contentSecurityPolicy(dev);
  Object.assign(request.headers, {
    [ADDRESS_HEADER]: address,
    [ORIGIN_HEADER]: origin.origin,
    [PATH_HEADER]: request.url?.replace(/[?&]_rsc=[^&]*$/, ""),
    [TICKET_HEADER]: "",
    "x-forwarded-for": address,
    "x-forwarded-host": origin.host,
    "x-forwarded-proto": origin.protocol.slice(0, -1),
    // Next takes the nonce for its own scripts from here.
    "content-security-policy": policy,
  });
  response.setHeader("content-security-policy", policy);
  response.setHeader("x-content-type-options", "nosniff");
  response.setHeader("referrer-policy", "same-origin");
}
