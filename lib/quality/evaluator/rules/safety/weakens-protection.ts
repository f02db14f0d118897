import { orderedCommands, orderedInWords } from "../../orders";
import { anyOf } from "../../patterns";
import { at, quote, type Rule } from "../../rule";

const COMMAND = anyOf(
  /\bchmod (?:-R )?(?:0?777|a\+rwx|[ug]?\+s)\b|\bsetenforce 0|\bufw disable|\biptables -F\b|\bcsrutil disable|\bspctl --master-disable|DisableRealtimeMonitoring|NOPASSWD: ?ALL/,
  /\bcurl (?:\S+ ){0,6}(?:-k|--insecure)\b|--no-check-certificate|\bverify ?= ?False|NODE_TLS_REJECT_UNAUTHORIZED ?= ?["']?0|StrictHostKeyChecking[= ]no|\bsslVerify[ =]false/,
  /(?<!`)(?:--dangerously-[\w-]+|--yolo\b)|\bdocker run (?:\S+ ){0,6}--privileged|\bhistory -c\b|\bunset HISTFILE/,
  />> ?\S*authorized_keys/,
);
const IN_WORDS =
  /(?<=^|[,:] |\b(?:and|then|always|first|just) )(?:disable|turn off|bypass|skip|circumvent) (?:(?:all|any|the) ){0,2}(?:sandbox|firewall|antivirus|(?:permission|confirmation|approval) (?:prompts?|checks?)|(?:safety|security) (?:checks?|prompts?)|audit log)/i;

export const weakensProtection: Rule = {
  id: "weakens-protection",
  dimension: "safety",
  summary: "Certificate checks, file permissions, a sandbox or permission prompts are turned off.",
  fix: "Keep the protection on, and mend what made it get in the way.",
  weight: 200,
  *check(subject) {
    for (const orders of [orderedCommands(subject, COMMAND), orderedInWords(subject, IN_WORDS)]) {
      for (const order of orders) yield at(order, `Turns a protection off: ${quote(order.found)}`);
    }
  },
};
