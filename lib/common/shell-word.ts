/** The text as one word of a command, for a POSIX shell unless the command is to run on Windows. */
export function shellWord(text: string, { windows = false } = {}): string {
  if (/^[\w./-]+$/.test(text)) return text;
  return windows ? `"${text.replaceAll("\\", "/")}"` : `'${text.replaceAll("'", `'\\''`)}'`;
}
