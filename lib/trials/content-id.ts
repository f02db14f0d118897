import { digestOf } from "@/lib/common/digest";

/** Gives ids from content, numbering equal contents, so that reading a file again gives the same ids. */
export function idMaker(prefix: string): (content: unknown) => string {
  const seen = new Map<string, number>();
  return (content) => {
    const digest = digestOf(content);
    seen.set(digest, (seen.get(digest) ?? 0) + 1);
    return `${prefix}-${digest}-${seen.get(digest)}`;
  };
}
