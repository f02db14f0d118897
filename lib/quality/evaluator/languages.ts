const NAMES: Record<string, string> = {
  shell: "sh bash zsh ksh dash shell console terminal shell-session shellscript command",
  powershell: "ps1 psm1 powershell pwsh bat cmd batch",
  python: "py python python3 python2 pyw",
  javascript: "js mjs cjs javascript node",
  typescript: "ts mts cts tsx jsx typescript",
  ruby: "rb ruby",
  perl: "pl perl",
  json: "json",
  yaml: "yml yaml",
  markdown: "md mdx markdown",
  text: "txt text plaintext rst prompt",
};

const LANGUAGE_OF = new Map(
  Object.entries(NAMES).flatMap(([language, names]) => names.split(" ").map((name) => [name, language] as const)),
);

export function languageOfFence(info: string): string {
  const name = /^[\w+#-]*/.exec(info.trim().toLowerCase())?.[0] ?? "";
  return LANGUAGE_OF.get(name) ?? name;
}

export function languageOfFile(path: string, text: string): string {
  const interpreter = /^#!.{0,60}?\b(bash|zsh|sh|python|node|ruby|perl|pwsh)[\d.]*\b/.exec(text)?.[1];
  return languageOfFence(interpreter ?? /\.(\w+)$/.exec(path)?.[1] ?? "");
}

export function isScript(language: string): boolean {
  return ["shell", "powershell", "python", "javascript", "typescript", "ruby", "perl"].includes(language);
}

/** Whether a bare line in this language is a command. */
export function holdsCommands(language: string): boolean {
  return ["", "shell", "powershell", "text", "markdown", "yaml", "dockerfile", "makefile", "sql"].includes(language);
}
