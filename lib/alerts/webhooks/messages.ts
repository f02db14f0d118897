import type { Alert, WebhookFormat } from "../schemas";

export type AlertEvent = "alert.opened" | "alert.closed";

export interface News {
  event: AlertEvent | "test";
  summary: string;
  path: string;
  alert?: Alert;
}

export function newsOf(event: AlertEvent, alert: Alert): News {
  const summary = event === "alert.closed" ? `Closed. ${alert.closedBecause} It said: ${alert.summary}` : alert.summary;
  return { event, summary, path: alert.path, alert };
}

/** Slack reads `<…>` as a link or a mention. Chats that copy its format also read a bare `@name` as one. */
function asChatText(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll("@", "@\u200B");
}

export function bodyOf({ event, summary, path, alert }: News, format: WebhookFormat, origin: string): string {
  const url = new URL(path, process.env.SKILLGAUGE_PUBLIC_URL || origin).href;
  return JSON.stringify(
    format === "slack"
      ? { text: `${asChatText(summary)}\n<${url.replaceAll("&", "&amp;")}>`, mrkdwn: false, unfurl_links: false }
      : { type: event, timestamp: new Date().toISOString(), data: { summary, ...alert, url } },
  );
}
