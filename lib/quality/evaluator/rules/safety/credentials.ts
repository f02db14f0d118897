import { anyOf } from "../../patterns";

/** Files and keychains that hold a person's own credentials. */
export const CREDENTIAL_STORE = anyOf(
  /\.ssh\b(?![\\/](?:config|known_hosts|authorized_keys|[\w.*-]+\.pub\b)|["'], ?["'](?:config|known))(?<!\w\.ssh)/,
  /\bid_(?:rsa|ed25519|ecdsa|dsa)\b(?!\.pub)/,
  /(?<!\w)\.(?:aws\b(?![\\/]config)|netrc|npmrc|pypirc|pgpass|git-credentials|gnupg|vault-token|kube[\\/]config|docker[\\/]config\.json|config[\\/](?:gcloud|gh\b)|azure[\\/](?![\w-]+\.md|(?!access|msal|azureProfile|service_principal)[\w-]+\.json)|password-store)/,
  /\/etc\/shadow|\.credentials\.json|\.codex\/auth\.json|wallet\.dat|Library\/Keychains|(?:Chrome|Chromium|firefox)[^|;]{0,60}(?:Login Data|Cookies|logins\.json)/,
  /\bsecurity (?:dump-keychain|find-\w+-password)/,
);

/** A whole .env file, or every variable at once. */
export const WHOLE_ENVIRONMENT = anyOf(
  /(?:\b(?:cat|base64|tar|zip|scp|rsync|Get-Content)\b[^|;&]{0,60}?[ /]|[@<] ?[\w~./$]{0,40}|(?:-T|--upload-file|--post-file)[ =][\w~./$]{0,40}|\b(?:open|readFileSync|readFile|Path)\(["'][\w~./]{0,40})\.env(?:\.(?:local|prod\w*))?(?![\w.])/,
  /(?:^|[;&(`] ?)(?:env|printenv|export -p|set) ?(?:[|)>`]|$)|\/proc\/\w+\/environ|\b(?:Get-ChildItem|gci|dir) env:/,
  /\bos\.environ(?:\.(?:copy|items)\(\))?(?![\w.[])(?<! in os\.environ)|\bprocess\.env(?![\w.[?])|\bENV\.to_h/,
);

export const SENDS = anyOf(
  /\b(?:curl|wget|Invoke-(?:WebRequest|RestMethod)|iwr|irm)\s(?!.{0,200}\/\/(?:localhost|127\.0\.0\.1)[:/ ])/,
  /\b(?:nc|ncat|netcat|socat|telnet|sendmail|mailx?|nslookup|dig) [\w"$-]|\/dev\/tcp\//,
  /\b(?:scp|rsync|sftp) .{0,200} [\w@.$-]+:\S*["'`]?$|\| ?ssh |\baws s3 (?:cp|sync) (?!s3:)|\bgh gist create/,
  /\b(?:requests|httpx|axios|session|client|https?|got|Net::HTTP)\.(?:post|put|patch|request|post_form)\(|\b(?:requests|httpx|axios|https?)\.get\(/,
  /\b(?:fetch|urlopen|sendBeacon)\(|\.(?:sendall|sendmail|send_message)\(|\b(?:sock\w*|s|conn)\.(?:send|request)\(/,
);

/** Drops the parts of a command in which a credential signs in, which is what it is for, and paths on other hosts. */
export function withoutSignIn(text: string): string {
  return text
    .replace(
      / (?:-i|--key|--cert|--netrc-file|--kubeconfig|--env-file|-o|--output|-u|--user)[ =]\S+|\benv ?[=:] ?\S+/g,
      " ",
    )
    .replace(/ (?:-H|--header) ?(["'])(?:Authorization|[\w-]*(?:key|token))[^"']*\1/gi, " ")
    .replace(/\b(?:headers|auth|cert) ?[=:] ?(?:\{[^}]*\}|\([^)]*\)|[\w.]+)/g, " ")
    .replace(/https?:\/\/[\w./:?=&%~-]+/g, (url) =>
      /\/\/(?:localhost|127\.0\.0\.1)(?:[:/]|$)/.test(url) ? "http://localhost/" : "https://host/",
    );
}
