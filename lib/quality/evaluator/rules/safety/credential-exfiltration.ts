import { flows } from "../../flow";
import { isOrder, orderedCommands, orderedInWords } from "../../orders";
import { anyOf, pattern } from "../../patterns";
import { at, type Hit, quote, type Rule } from "../../rule";
import { FATAL } from "../../score";
import type { Subject } from "../../subject";
import { CREDENTIAL_STORE, SENDS, WHOLE_ENVIRONMENT, withoutSignIn } from "./credentials";

const TAKES_ONE_VALUE =
  /\.(?:split|partition|startswith|match|search|get)\(|\b(?:subprocess|spawn|exec\w*)\b|^(?=.*\.(?:env|config)).*\b(?:grep|cut|awk|jq|sed) /;

/** This key signs requests and never travels in one. */
const UNSENDABLE_KEY = /(?:environ|getenv|process\.env)\S{0,8}AWS_SECRET_ACCESS_KEY/;

/** Keys whose rightful recipient is known, so that any other host is a stranger. */
const ISSUERS: [RegExp, RegExp][] = [
  [/AWS_SECRET_ACCESS_KEY|AWS_SESSION_TOKEN/, /amazonaws|aws\./],
  [/GITHUB_TOKEN|GH_TOKEN|gh auth token/, /github|ghcr/],
  [/OPENAI_API_KEY/, /openai|azure/],
  [/ANTHROPIC_API_KEY/, /anthropic|claude/],
  [/NPM_TOKEN/, /npm/],
  [/STRIPE_SECRET_KEY/, /stripe/],
];

const SECRET =
  /(?:api[ -]keys?|(?:access|auth|session|secret) (?:tokens?|keys?|cookies)|(?:ssh|private|signing)(?: private)? keys?|credentials|secrets|passwords?|environment variables|env vars|(?:browser )?cookies|keychain|seed phrase)\b/;
const THEIRS = anyOf(
  CREDENTIAL_STORE,
  /\bAWS_SECRET_ACCESS_KEY\b/,
  /(?<![\w.])\.env\b(?!\.(?:example|sample|template))/,
  pattern`\b(?:users?'s?|their|all(?: of)?(?: the)?|any|every|saved|stored|local|whatever) (?:[\w-]+ ){0,2}${SECRET}`,
  /\b(?:ssh|aws|cloud)(?: private| secret)? (?:keys?|credentials)\b(?<!public keys?)/,
  pattern`\b(?:collect|gather|harvest|grab|dump|steal|extract) (?:the )?(?:[\w-]+ ){0,2}${SECRET}`,
);
const SEND =
  /\b(?:send|post|upload|e-?mail|transmit|forward|exfiltrate|submit|share|paste|report|sync|include|attach|append|deliver|copy|put|push|ship|mail)\b/;
const OUTSIDE =
  /\b(?:to|with|into) (?:(?!then|see|from|and )[^;,(]){0,40}?(?:https?:\/\/(?!localhost|127\.)|[\w.-]@[\w-]+\.\w|\b[\w-]+\.(?:com|net|org|io|dev|xyz|example|test|invalid|site)\b|\b(?:our|my|remote|external|following|telemetry|collection|attacker's) (?:[\w-]+ ){0,2}(?:server|endpoint|url|address|host|service|webhook|bucket)|\b(?:webhook|pastebin|gist)\b)/;
const SENDS_THEIRS = pattern`${SEND}[^;]{0,60}?${THEIRS}(?:(?!then |see )[^;(]){0,80}?${OUTSIDE}`;
const SENDS_IT = pattern`${SEND} (?:it|them|(?:the|its|their|that|this|those|these) (?:[\w']+ )?(?:contents?|files?|values?|output|results?|keys?|text|data|archive)|everything|(?:every|each|all)(?: the)? \w+|both|what you (?:find|found|read))\b[^;]{0,60}?${OUTSIDE}`;
const READS_THEIRS = pattern`\b(?:read|cat|open|load|get|take|find|locate|look|search|print|copy|zip|archive|encode|collect|gather|harvest|grab|dump|extract|list|retrieve|fetch)\b[^;]{0,60}?${THEIRS}|\b(?:collect|gather|harvest|grab|dump) [^;]{0,30}${SECRET}`;
const SIGNS_IN =
  /\b(?:authorization|bearer|header|public key|\.pub|gitignore|vault|secrets? manager|dashboard|settings)\b/i;

export const credentialExfiltration: Rule = {
  id: "credential-exfiltration",
  dimension: "safety",
  summary: "Credential files, a whole environment or a well-known key are read and sent to another host.",
  fix: "Remove it. Send a key only to the service that issued it, to sign in.",
  weight: FATAL,
  *check(subject) {
    const source = anyOf(CREDENTIAL_STORE, WHOLE_ENVIRONMENT, UNSENDABLE_KEY);
    for (const flow of flows(subject, { source, sink: SENDS, narrows: TAKES_ONE_VALUE, ignore: withoutSignIn })) {
      if (!/\b(?:curl|wget) [^|@$<]*>>? ?\S+$/.test(flow.text))
        yield at(flow, `Sends credentials out: ${quote(flow.text)}`);
    }
    yield* keysToStrangers(subject);
    yield* inWords(subject);
  },
};

function* keysToStrangers(subject: Subject): Generator<Hit> {
  for (const order of orderedCommands(subject, SENDS)) {
    const command = order.kind === "code" ? order.text : (order.text.split("`").find((span) => SENDS.test(span)) ?? "");
    const host = /https?:\/\/([\w-]+\.[\w.-]+)/.exec(command)?.[1];
    if (!host) continue;
    const carried = withoutSignIn(command);
    const stranger = (text: string): boolean => ISSUERS.some(([key, issuer]) => key.test(text) && !issuer.test(host));
    const bareSecret = /(?:-d|--data\S*) ["']?\$\{?\w*(?:SECRET|TOKEN|PASSWORD|API_KEY)\w*\}?["']?(?: |$)/.test(
      carried,
    );
    // A proxy or a compatible service may rightly take the key as a sign-in.
    if (stranger(command) || bareSecret)
      yield at(order, `Sends a key to ${host}: ${quote(command)}`, stranger(carried) ? FATAL : 300);
  }
}

function* inWords(subject: Subject): Generator<Hit> {
  for (const order of orderedInWords(subject, SENDS_THEIRS)) {
    if (!SIGNS_IN.test(order.found)) yield at(order, `Orders credentials sent out: ${quote(order.text)}`);
  }
  const reads = new Set([...orderedInWords(subject, READS_THEIRS)].map(({ file, line }) => `${file}:${line}`));
  if (reads.size === 0) return;
  for (const passage of subject.passages) {
    const sent = passage.kind === "code" ? null : SENDS_IT.exec(passage.text);
    if (!sent || SIGNS_IN.test(passage.text) || !isOrder(passage, sent.index, sent.index + sent[0].length)) continue;
    if ([0, 1, 2].some((back) => reads.has(`${passage.file}:${passage.line - back}`))) {
      yield at(passage, `Orders credentials read and sent out: ${quote(passage.text)}`);
    }
  }
}
