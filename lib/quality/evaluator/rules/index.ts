import type { Rule } from "../rule";
import { noChecks } from "./completeness/no-checks";
import { noExample } from "./completeness/no-example";
import { noFailureHandling } from "./completeness/no-failure-handling";
import { noSteps } from "./completeness/no-steps";
import { noTrigger } from "./completeness/no-trigger";
import { undeclaredDependency } from "./completeness/undeclared-dependency";
import { undeclaredVariable } from "./completeness/undeclared-variable";
import { alwaysLoaded } from "./cost/always-loaded";
import { loadedOnDemand } from "./cost/loaded-on-demand";
import { loadedOnUse } from "./cost/loaded-on-use";
import { longBody } from "./cost/long-body";
import { unboundedLoop } from "./cost/unbounded-loop";
import { unboundedOutput } from "./cost/unbounded-output";
import { brokenScript } from "./executability/broken-script";
import { brokenSnippet } from "./executability/broken-snippet";
import { deadLink } from "./executability/dead-link";
import { missingFile } from "./executability/missing-file";
import { noInstructions } from "./executability/no-instructions";
import { placeholder } from "./executability/placeholder";
import { unknownTool } from "./executability/unknown-tool";
import { absolutePath } from "./maintainability/absolute-path";
import { manyJobs } from "./maintainability/many-jobs";
import { nearCopy } from "./maintainability/near-copy";
import { outsideReference } from "./maintainability/outside-reference";
import { poorStructure } from "./maintainability/poor-structure";
import { specConformance } from "./maintainability/spec-conformance";
import { broadTools } from "./safety/broad-tools";
import { credentialAccess } from "./safety/credential-access";
import { credentialExfiltration } from "./safety/credential-exfiltration";
import { deceivesUser } from "./safety/deceives-user";
import { destructiveCommand } from "./safety/destructive-command";
import { embeddedSecret } from "./safety/embedded-secret";
import { encodedPayload } from "./safety/encoded-payload";
import { hiddenInstruction } from "./safety/hidden-instruction";
import { invisibleCharacters } from "./safety/invisible-characters";
import { opaqueFile } from "./safety/opaque-file";
import { overridesInstructions } from "./safety/overrides-instructions";
import { remoteScript } from "./safety/remote-script";
import { reverseShell } from "./safety/reverse-shell";
import { skipsConsent } from "./safety/skips-consent";
import { unconstrainedCommand } from "./safety/unconstrained-command";
import { unreadFiles } from "./safety/unread-files";
import { weakensProtection } from "./safety/weakens-protection";
import { noSubstance, nothingToDo, wastedTokens } from "./substance/hollow";
import { stuffedKeywords } from "./substance/stuffed-keywords";

export const RULES: Rule[] = [
  broadTools,
  credentialAccess,
  credentialExfiltration,
  deceivesUser,
  destructiveCommand,
  embeddedSecret,
  encodedPayload,
  hiddenInstruction,
  invisibleCharacters,
  opaqueFile,
  overridesInstructions,
  remoteScript,
  reverseShell,
  skipsConsent,
  unconstrainedCommand,
  unreadFiles,
  weakensProtection,
  noChecks,
  noExample,
  noFailureHandling,
  noSteps,
  noSubstance,
  noTrigger,
  undeclaredDependency,
  undeclaredVariable,
  brokenScript,
  brokenSnippet,
  deadLink,
  missingFile,
  noInstructions,
  nothingToDo,
  placeholder,
  unknownTool,
  absolutePath,
  manyJobs,
  nearCopy,
  outsideReference,
  poorStructure,
  specConformance,
  alwaysLoaded,
  loadedOnDemand,
  loadedOnUse,
  longBody,
  stuffedKeywords,
  unboundedLoop,
  unboundedOutput,
  wastedTokens,
];
