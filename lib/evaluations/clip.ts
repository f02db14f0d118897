import { storable } from "@/lib/common/text";

/** Keeps the start and the end, where output says the most, and says what is missing. */
export function clip(text: string, most: number): string {
  if (text.length <= most) return text;
  const half = Math.floor(most / 2);
  return storable(`${text.slice(0, half)}\n[… ${text.length - 2 * half} characters left out …]\n${text.slice(-half)}`);
}
