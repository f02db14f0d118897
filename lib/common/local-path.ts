const HERE = "http://here.invalid";

/** A path on this site, or `/`: a link to sign in must not be able to send anyone elsewhere afterwards. */
export function localPath(given: string | undefined): string {
  if (!given?.startsWith("/") || !URL.canParse(given, HERE)) return "/";
  const url = new URL(given, HERE);
  return url.origin === HERE && !url.pathname.startsWith("//") ? url.pathname + url.search : "/";
}
