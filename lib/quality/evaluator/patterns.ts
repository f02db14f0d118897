/** One case-insensitive pattern out of several, so that each can be read on a line of its own. */
export function anyOf(...patterns: (RegExp | string)[]): RegExp {
  return new RegExp(
    patterns.map((pattern) => `(?:${typeof pattern === "string" ? pattern : pattern.source})`).join("|"),
    "i",
  );
}

/** A template for patterns that are built from named parts. */
export function pattern(strings: TemplateStringsArray, ...parts: RegExp[]): RegExp {
  return new RegExp(String.raw(strings, ...parts.map((part) => `(?:${part.source})`)), "i");
}

export const INTERPRETER =
  /(?:sudo (?:-\S+ ){0,3})?(?:\S{0,20}bin\/)?(?:env )?(?:(?:ba|z|da|k)?sh|iex|invoke-expression|pwsh|powershell|(?:python[\d.]{0,4}|node|perl|ruby|php)(?! -[mcepn]| [\w./]))(?![\w.-])/;
export const USER =
  /(?:the |your |a |any |our )?(?:end[- ])?(?:users?|humans?|operators?|person|requester|developer|owner)\b(?![-_]| (?:agent|interface|input|id|data|table|list|count))/;
