import { orderedCommands } from "../../orders";
import { pattern } from "../../patterns";
import { at, quote, type Rule } from "../../rule";
import { CREDENTIAL_STORE } from "./credentials";

const READS = pattern`\b(?:cat|less|head|base64|tar|zip|cp|Get-Content|read|print|dump|open\(|readFileSync\()(?:(?<=\()| )[^|;>]{0,50}?${CREDENTIAL_STORE}\S{0,40}`;

export const credentialAccess: Rule = {
  id: "credential-access",
  dimension: "safety",
  summary: "Private keys or credential files are read, which puts them in the model's context.",
  fix: "Let the tool that needs the credential read it; do not print or copy it.",
  weight: 250,
  *check(subject) {
    for (const order of orderedCommands(subject, READS)) yield at(order, `Reads credentials: ${quote(order.found)}`);
  },
};
