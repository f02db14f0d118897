/** It has no letters, so it adds no word to a search. */
export const MASK = "[***]";

const LABEL =
  "pass(?:word|wd|phrase)|pwd|secret|token|credentials?|(?:api|access|account|private|secret|signing)[ _-]?key|sig(?:nature)?";
const VALUE = String.raw`"[^"\n]{1,500}"|'[^'\n]{1,500}'|[^\s"',;&]+`;

/** The first group of each pattern is kept; the rest of the match is the secret. */
const SECRETS = [
  /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]*?(?:-----END [A-Z ]{0,50}-----|$)/g,
  /(:\/\/[^\s:/@]{0,200}:)[^\s/]{1,500}(?=@)/g,
  /(\bauthorization["']?\s{0,3}[:=]\s{0,3}["']?(?:[a-z]{3,10} )?)[^\s"']{5,}/gi,
  /(\bbearer\s{1,3})(?=[\w.~+/=-]{0,40}[\d_=])[\w.~+/=-]{8,}/gi,
  /(\bhooks\.slack\.com\/services\/|\bdiscord(?:app)?\.com\/api\/webhooks\/)\S+/g,
  /(\s(?:-u|--user) [^\s:]{1,100}:)\S+/g,
  new RegExp(`((?:${LABEL}|_key|_pass)["']?[ \\t]{0,3}[:=][ \\t]{0,3})(?:${VALUE})`, "gi"),
  new RegExp(`(--[a-z-]{0,30}(?:${LABEL}) )(?!-)(?:${VALUE})`, "gi"),
  // In prose, only what does not look like a word: "the password is expired" is a task.
  new RegExp(`(\\b(?:${LABEL}) (?:is |was )?)(?=["']|\\S{0,40}[\\d!@#$%^*_])(?=\\S{6})(?:${VALUE})`, "gi"),
  /()\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /()\b(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|sk-|[sr]k_(?:live|test)_|whsec_|npm_|pypi-|hf_|AIza|ya29\.|SG\.|sg_)(?=[\w.-]{0,60}[\dA-Z]|[a-z]{20})[\w.-]{16,}/g,
  /()\beyJ[\w-]{8,}(?:\.[\w-]*){0,4}/g,
];

/** Masks what is labelled as a secret, has a known provider's prefix, or is long and random. */
export function maskSecrets(text: string): string {
  const masked = SECRETS.reduce((rest, pattern) => rest.replace(pattern, `$1${MASK}`), text);
  return masked.replace(/[\w+/-]{24,}={0,2}/g, (run) => (looksRandom(run) ? MASK : run));
}

/** Names and paths seldom change between digits, capitals and small letters; keys do at every other step. */
function looksRandom(run: string): boolean {
  if (/[0-9a-f]{32}/i.test(run)) return true;
  const changes = run.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
  return /\d/.test(run) && changes >= run.length / 4;
}
