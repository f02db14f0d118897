import { styleText } from "node:util";

/** Users' text with its control characters made visible, so that it cannot steer the terminal. */
export function plain(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]|\p{Bidi_Control}/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function styled(format: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && !process.env.NO_COLOR ? styleText(format, text) : text;
}

/** A result, on stdout. Pass users' text through `plain` first. */
export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Progress and advice, on stderr. */
export function note(text: string): void {
  process.stderr.write(`${plain(text)}\n`);
}

/** Exit 1: the command worked, and the answer is no. */
export function answerNo(): void {
  process.exitCode = 1;
}

/** Aligned columns; those whose heading starts with `>` align right. */
export function printTable(headings: string[], rows: string[][]): void {
  const lines = [headings.map((heading) => heading.replace(/^>/, "")), ...rows].map((row) =>
    row.map((cell) => plain(cell).replace(/\s+/g, " ")),
  );
  const widths = headings.map((_, column) =>
    lines.reduce((widest, line) => Math.max(widest, line[column]?.length ?? 0), 0),
  );
  for (const [index, line] of lines.entries()) {
    const cells = line.map((cell, column) =>
      cell[headings[column]?.startsWith(">") ? "padStart" : "padEnd"](widths[column] ?? 0),
    );
    const text = cells.join("  ").trimEnd();
    print(index === 0 ? styled("bold", text) : text);
  }
}
