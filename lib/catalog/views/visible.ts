/** Spells out characters that would hide or reorder text, so that a reviewer sees what an agent reads. */
export function visible(text: string): string {
  return text.replace(
    /(?<!\p{Extended_Pictographic})\uFE0F|(?!\uFE0F)\p{Default_Ignorable_Code_Point}|[^\P{Cc}\n\t]/gu,
    (char) => `‹U+${char.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}›`,
  );
}
